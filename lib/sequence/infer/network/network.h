/* A network that reads alignments, and the table of its kinds. */
#ifndef PHYLONN_SEQUENCE_INFER_NETWORK_NETWORK_H
#define PHYLONN_SEQUENCE_INFER_NETWORK_NETWORK_H

#include "core/metadata.h"
#include "nn/parameters.h"
#include "sequence/simulate/evolver.h"

/* `tree` is unrooted, and valid during the call. The greedy tree has index 0, and samples count
 * from 1. */
typedef struct leaf_tree_sink {
    phylonn_status (*take)(phylonn_context *ctx, void *user, int64_t index, const leaf_tree *tree);
    void *user;
} leaf_tree_sink;

/* Any hook may be NULL. Those that read an alignment get one in the network's alphabet. */
typedef struct sequence_kind {
    const char *name;
    size_t layout_size;
    /* Record in the metadata what `build` needs. When fine-tuning, they hold the old network's. */
    phylonn_status (*design)(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             json_t *metadata);
    /* From the metadata, which may be a damaged file's: fill the layout, and declare the
     * parameters. */
    phylonn_status (*build)(phylonn_context *ctx, phylonn_sequence_network *net);
    /* The parameters start random, or as those of `options->from`. */
    phylonn_status (*train)(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            const evolver *source, phylonn_sequence_network *net);
    phylonn_status (*distances)(phylonn_context *ctx, const phylonn_sequence_network *net,
                                const phylonn_alignment *alignment, double *square);
    /* The greedy tree, and then `count` samples. */
    phylonn_status (*trees)(phylonn_context *ctx, const phylonn_sequence_network *net,
                            const phylonn_alignment *alignment, uint64_t seed, int64_t count,
                            leaf_tree_sink sink);
    phylonn_status (*log_probability)(phylonn_context *ctx, const phylonn_sequence_network *net,
                                      const phylonn_alignment *alignment, const leaf_tree *tree,
                                      double *out);
} sequence_kind;

extern const sequence_kind compact_kind, phyloformer_kind, evopf_kind;

/* It never changes once it is made, so threads may share it. */
struct phylonn_sequence_network {
    const sequence_kind *kind;
    alphabet letters;
    json_t *metadata;
    parameter_set parameters;
    void *layout; /* the kind's own, with nothing in it to release */
};

phylonn_status sequence_kind_find(phylonn_context *ctx, const char *name,
                                  const sequence_kind **out);

/* With its metadata begun, and no parameters. */
phylonn_status sequence_network_create(phylonn_context *ctx, const sequence_kind *kind,
                                       alphabet letters, phylonn_sequence_network **out);

/* Once the metadata hold the design: allocate the parameters, all 0. */
phylonn_status sequence_network_build(phylonn_context *ctx, phylonn_sequence_network *net);

/* Give `net` to the caller if `status` is PHYLONN_OK, and otherwise free it. */
phylonn_status sequence_network_deliver(phylonn_status status, phylonn_sequence_network *net,
                                        phylonn_sequence_network **out);

/* The default of `infer`. The caller frees it. */
phylonn_status sequence_network_bundled(phylonn_context *ctx, alphabet letters,
                                        phylonn_sequence_network **out);

/* Fails unless the alignment is in the network's alphabet. */
phylonn_status sequence_network_accepts(phylonn_context *ctx, const phylonn_sequence_network *net,
                                        const phylonn_alignment *alignment);

/* For `design`: record `given`, or `preset` if that is PHYLONN_PRESET. A size that is there already
 * cannot change. */
phylonn_status sequence_size_record(phylonn_context *ctx, json_t *metadata, const char *key,
                                    int64_t given, int64_t preset);

/* For `build`: a whole number from 1 to `most`. */
phylonn_status sequence_size_restore(phylonn_context *ctx, const json_t *metadata, const char *key,
                                     int64_t most, int64_t *out);

#endif
