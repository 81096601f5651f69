/* A network that reads alignments, and the table of its kinds. */
#ifndef PHYLONN_SEQUENCE_INFER_NETWORK_NETWORK_H
#define PHYLONN_SEQUENCE_INFER_NETWORK_NETWORK_H

#include "core/metadata.h"
#include "nn/linear.h"
#include "sequence/simulate/evolver.h"

/* Receives the trees that a network infers. `tree` is unrooted, and valid during the call. The
 * greedy tree has index 0, and samples count from 1. */
typedef struct leaf_tree_sink {
    phylonn_status (*take)(phylonn_context *ctx, void *user, int64_t index, const leaf_tree *tree);
    void *user;
} leaf_tree_sink;

/* One architecture of network. The last three functions may be NULL, and get an alignment in
 * the network's alphabet. */
typedef struct sequence_kind {
    const char *name;
    size_t layout_size;
    /* Records in the metadata what `build` needs. In fine-tuning, they already hold the old
     * network's. */
    phylonn_status (*design)(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             json_t *metadata);
    /* Fills the layout and declares the parameters, from metadata that may come from a damaged
     * file. */
    phylonn_status (*build)(phylonn_context *ctx, phylonn_sequence_network *net);
    /* Trains the network. Its parameters start random, or as those of `options->from`. */
    phylonn_status (*train)(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            const evolver *source, phylonn_sequence_network *net);
    /* Fills a square matrix with the distances between the sequences. */
    phylonn_status (*distances)(phylonn_context *ctx, const phylonn_sequence_network *net,
                                const phylonn_alignment *alignment, double *square);
    /* Passes the greedy tree to the sink, and then `count` sampled trees. */
    phylonn_status (*trees)(phylonn_context *ctx, const phylonn_sequence_network *net,
                            const phylonn_alignment *alignment, uint64_t seed, int64_t count,
                            leaf_tree_sink sink);
    /* Computes the log of the probability that the network gives to `tree`, which is binary and
     * unrooted. */
    phylonn_status (*log_probability)(phylonn_context *ctx, const phylonn_sequence_network *net,
                                      const phylonn_alignment *alignment, const leaf_tree *tree,
                                      double *out);
} sequence_kind;

extern const sequence_kind compact_kind, phyloformer_kind, evopf_kind;

/* A network never changes once it is made, so threads may share it. */
struct phylonn_sequence_network {
    const sequence_kind *kind;
    alphabet letters;
    json_t *metadata;
    parameter_set parameters;
    void *layout; /* the kind's own, with nothing in it to release */
};

enum { GAP_SYMBOL = 'Z' - 'A' + 1 };

/* Returns the symbol as which a network reads a residue: its letter, counted from A, or the gap. */
static inline int symbol_of(char residue)
{
    return residue == '-' ? GAP_SYMBOL : residue - 'A';
}

/* Finds an architecture by its name. */
phylonn_status sequence_kind_find(phylonn_context *ctx, const char *name,
                                  const sequence_kind **out);

/* Creates a network that has no parameters yet. Its metadata name its kind and alphabet. The caller
 * frees it, whatever this returns. */
phylonn_status sequence_network_create(phylonn_context *ctx, const sequence_kind *kind,
                                       alphabet letters, phylonn_sequence_network **out);

/* Declares and allocates the parameters, as zeros, once the metadata hold the design. */
phylonn_status sequence_network_build(phylonn_context *ctx, phylonn_sequence_network *net);

/* Gives `net` to the caller if `status` is PHYLONN_OK, and otherwise frees it. */
phylonn_status sequence_network_deliver(phylonn_status status, phylonn_sequence_network *net,
                                        phylonn_sequence_network **out);

/* Loads the network that `infer` uses by default for this alphabet. The caller frees it. */
phylonn_status sequence_network_bundled(phylonn_context *ctx, alphabet letters,
                                        phylonn_sequence_network **out);

/* Fails unless the alignment is in the network's alphabet. */
phylonn_status sequence_network_accepts(phylonn_context *ctx, const phylonn_sequence_network *net,
                                        const phylonn_alignment *alignment);

/* Records a size for a kind's `design`: `given`, or `preset` if that is PHYLONN_PRESET. Fails if
 * the metadata already hold another. */
phylonn_status sequence_size_record(phylonn_context *ctx, json_t *metadata, const char *key,
                                    int64_t given, int64_t preset);

/* Reads a size for a kind's `build`, and fails unless it is from 1 to `most`. */
phylonn_status sequence_size_restore(phylonn_context *ctx, const json_t *metadata, const char *key,
                                     int64_t most, int64_t *out);

/* The `inputs` of a layer norm, which has as many as it has outputs. */
enum { LAYER_NORM = 0 };

/* A layer to declare, and where its indices go: to `layer`, or to `weight` if it has no bias. */
typedef struct layer_plan {
    const char *name;
    int64_t inputs, outputs;
    linear_layer *layer;
    int64_t *weight;
} layer_plan;

/* Declares the layers of one block for a kind's `build`, each as "blocks.<block>.<name>". */
phylonn_status declare_layers(phylonn_context *ctx, parameter_set *set, int block,
                              const layer_plan *plans, int64_t count);

/* Finds whether a tree has lengths, for a kind's `log_probability`. Fails if it has only some, or
 * if any is negative or infinite. */
phylonn_status require_lengths_or_none(phylonn_context *ctx, const leaf_tree *tree,
                                       bool *has_lengths);

#endif
