/* The checksum of a weight file or a checkpoint. docs/formats.md defines it. Since format 2 it does
 * not depend on the order of the tensors or of the metadata, which other writers change. */
#ifndef PHYLONN_NN_CHECKSUM_H
#define PHYLONN_NN_CHECKSUM_H

#include "core/metadata.h"

enum { CHECKSUM_SIZE = 9 }; /* It holds eight hexadecimal digits and a NUL. */

/* What the checksum covers of one tensor. */
typedef struct tensor_content {
    const char *name;
    const json_t *entry; /* Its entry in the header, which has its type and shape. */
    const void *data;
    size_t bytes;
} tensor_content;

/* Computes the checksum that the current format defines. */
phylonn_status checksum_of_contents(phylonn_context *ctx, json_t *metadata,
                                    const tensor_content *tensors, int64_t count,
                                    char digits[CHECKSUM_SIZE]);

/* Computes the checksum of a whole file, in the format that its header names. `digits` is left
 * empty if the tensors in the header do not add up to the data. */
phylonn_status checksum_of_file(phylonn_context *ctx, json_t *header, const unsigned char *data,
                                size_t bytes, char digits[CHECKSUM_SIZE]);

#endif
