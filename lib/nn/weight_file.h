/* Weight files: saving a network, loading one, and the networks that are bundled in the library.
 * docs/formats.md describes the files. Each family of networks fills in a `weight_format`, and
 * supplies only the metadata and the tensors that are its own. */
#ifndef PHYLONN_NN_WEIGHT_FILE_H
#define PHYLONN_NN_WEIGHT_FILE_H

#include "nn/tensor_list.h"
#include "weights/weights.h"

/* The values of the entry `format`, which says what a file holds. */
#define FORMAT_OF_ESTIMATORS "phylonn"
#define FORMAT_OF_SEQUENCE_NETWORKS "phylonn-sequences"
#define FORMAT_OF_CHECKPOINTS "phylonn-checkpoint"

/* How one family of networks is stored. */
typedef struct weight_format {
    const char *name;    /* its `format` */
    const char *task;    /* what its networks do, such as "read alignments", for messages */
    const char *imports; /* the program whose published weights can be imported, for messages */
    int feature_version; /* the newest `feature_version` that it reads, or 0 if it has none */
    /* Creates a network from the file's metadata, which it copies. The caller releases whatever is
     * left in `*network`, even after a failure. */
    phylonn_status (*create)(phylonn_context *ctx, const safetensors_file *file, void **network);
    /* Lists every tensor of a network, to be written or to be filled. */
    void (*list_tensors)(const void *network, tensor_list *list);
    /* Finishes a network whose tensors have been filled. It may be NULL. */
    void (*prepare)(void *network);
    /* Frees a network, which may be NULL. */
    void (*release)(void *network);
} weight_format;

/* Writes a network with its metadata, to which the file adds its format and a checksum. */
phylonn_status weight_file_save(phylonn_context *ctx, const weight_format *format,
                                const void *network, json_t *metadata, phylonn_output *output);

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
