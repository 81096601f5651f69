/* Weight files: saving a network, loading one, and the networks that are bundled in the library.
 * docs/formats.md describes the files. Each family of networks fills in a `weight_format`, and
 * supplies only the metadata and the tensors that are its own. */
#ifndef PHYLONN_NN_WEIGHT_FILE_H
#define PHYLONN_NN_WEIGHT_FILE_H

#include "nn/parameters.h"
#include "nn/safetensors.h"
#include "weights/weights.h"

/* The values of the entry `format`, which says what a file holds. */
#define FORMAT_OF_ESTIMATORS "phylonn"
#define FORMAT_OF_SEQUENCE_NETWORKS "phylonn-sequences"
#define FORMAT_OF_CHECKPOINTS "phylonn-checkpoint"

/* The tensors of a file that is being written or read. Its errors are sticky. */
typedef struct tensor_list tensor_list;

/* Lists every tensor of `owner`, with the two functions below. One such function serves for both
 * writing and reading, so the two cannot disagree. */
typedef void (*tensor_lister)(const void *owner, tensor_list *list);

/* Lists a matrix, whose `data` are to be written or filled. */
void tensor_list_add(tensor_list *list, const char *name, element_type type, int64_t rows,
                     int64_t columns, const void *data);

/* Lists each parameter of a set, with `prefix` before its name. `values` is laid out as the set's
 * own values are. */
void tensor_list_add_parameters(tensor_list *list, const char *prefix, element_type type,
                                const parameter_set *set, const float *values);

/* Writes the listed tensors and `metadata` as a file of this `format`. */
phylonn_status tensors_write(phylonn_context *ctx, tensor_lister list_tensors, const void *owner,
                             const char *format, json_t *metadata, phylonn_output *output);

/* Fills the listed tensors from a file. */
phylonn_status tensors_read(phylonn_context *ctx, tensor_lister list_tensors, const void *owner,
                            const safetensors_file *file);

/* How one family of networks is loaded. */
typedef struct weight_format {
    const char *name; /* The `format` of its files. */
    /* The `format` of the other family's files, and the message that refuses them. */
    const char *other_name, *other_refusal;
    const char *imports; /* The program whose published weights can be imported. */
    int feature_version; /* The newest `feature_version` that it reads, or 0 if it has none. */
    /* Creates a network from a verified file. The caller releases whatever is left in `*network`,
     * even after a failure. */
    phylonn_status (*read)(phylonn_context *ctx, const safetensors_file *file, void **network);
    /* Frees a network, which may be NULL. */
    void (*release)(void *network);
} weight_format;

/* These two load a network for the caller to free, from a file or from that file's bytes. `out` is
 * the address of a pointer of the network's own type, and is set only on success. */
phylonn_status weight_file_load(phylonn_context *ctx, const weight_format *format, const char *path,
                                void *out);
phylonn_status weight_file_load_memory(phylonn_context *ctx, const weight_format *format,
                                       const void *bytes, size_t count, void *out);

/* Returns the first bundled file with these labels, or NULL. A `prior` or an `architecture` of NULL
 * matches any. */
const bundled_file *bundled_find(const char *model, const char *prior, const char *architecture);

/* Gives the network in a bundled file, as the loaders do. The context owns it, and loads it only
 * once. */
phylonn_status bundled_load_cached(phylonn_context *ctx, const weight_format *format,
                                   const bundled_file *file, void *out);

#endif
