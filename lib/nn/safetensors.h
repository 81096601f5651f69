/* The safetensors format: an 8-byte length, a JSON header, and the tensors' bytes. */
#ifndef PHYLONN_NN_SAFETENSORS_H
#define PHYLONN_NN_SAFETENSORS_H

#include "core/text.h"
#include "nn/checksum.h"

enum { SAFETENSORS_MAX_BYTES = 1 << 30 };
enum { WEIGHTS_FORMAT = 2 }; /* The `format_version` of weight files and checkpoints. */

/* How a tensor is stored. In memory, one of ELEMENT_F16 is floats like any other. */
typedef enum element_type { ELEMENT_F32, ELEMENT_F16, ELEMENT_I8 } element_type;

/* A matrix in host memory. One row is stored as a vector. */
typedef struct stored_tensor {
    const char *name;
    element_type type;
    int64_t rows, columns;
    void *data;
    bool is_matrix; /* It is stored as a matrix even if it has one row. */
} stored_tensor;

/* A file that is being put together. It is empty when it is all 0. */
typedef struct safetensors_draft {
    json_t *header;
    tensor_content *tensors; /* They are in the order of their data in the file. */
    int64_t count, data_bytes;
    uint16_t **halves; /* The draft's own copies of the tensors of ELEMENT_F16. */
    int64_t half_count;
} safetensors_draft;

/* Adds a tensor to a draft. The name is copied, and the data are borrowed. */
phylonn_status safetensors_add(phylonn_context *ctx, safetensors_draft *draft,
                               const stored_tensor *tensor);

/* Writes a draft that has at least one tensor. `metadata` is an object of strings, to which the
 * file adds its `format`, a `format_version` and a `checksum`. */
phylonn_status safetensors_write(phylonn_context *ctx, const safetensors_draft *draft,
                                 const char *format, json_t *metadata, phylonn_output *output);

/* Frees what a draft points to. */
void safetensors_draft_release(safetensors_draft *draft);

/* A file whose header has been parsed. */
typedef struct safetensors_file {
    json_t *header;
    json_t *metadata; /* It is part of the header, and may be NULL. */
    const unsigned char *data;
    size_t data_bytes;
    int64_t bytes; /* The size of the whole file. */
    text_buffer own_bytes;
} safetensors_file;

/* These two open a file, from bytes that must outlive it or from a path. Close the file whatever
 * they return. */
phylonn_status safetensors_open(phylonn_context *ctx, const void *bytes, size_t count,
                                safetensors_file *file);
phylonn_status safetensors_load(phylonn_context *ctx, const char *path, safetensors_file *file);
void safetensors_close(safetensors_file *file);

/* Fails if the file is too new, or is not as safetensors_write() wrote it. */
phylonn_status safetensors_verify(phylonn_context *ctx, const safetensors_file *file);

/* Returns the length of a tensor's first axis, or 0 if the file has no tensor of that name. */
int64_t safetensors_rows(const safetensors_file *file, const char *name);

/* Fills `tensor->data` from the entry of the same name, type and shape. */
phylonn_status safetensors_read(phylonn_context *ctx, const safetensors_file *file,
                                const stored_tensor *tensor);

#endif
