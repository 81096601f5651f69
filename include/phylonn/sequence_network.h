/** A trained network that reads alignments, and gives distances or a distribution over trees. */
#ifndef PHYLONN_SEQUENCE_NETWORK_H
#define PHYLONN_SEQUENCE_NETWORK_H

#include "estimator.h"
#include "evolve.h"

PHYLONN_BEGIN_DECLARATIONS

/** Open a weight file, or its bytes, which are copied. PHYLONN_ERR_FORMAT if it is damaged, too new
 * for this library, or an estimator's. */
PHYLONN_API phylonn_status phylonn_sequence_network_load(phylonn_context *ctx, const char *path,
                                                         phylonn_sequence_network **out);
PHYLONN_API phylonn_status phylonn_sequence_network_load_memory(phylonn_context *ctx,
                                                                const void *bytes, size_t count,
                                                                phylonn_sequence_network **out);

/** Take in published weights of Phyloformer (Nesterenko et al. 2025), as a safetensors file. */
PHYLONN_API phylonn_status phylonn_import_phyloformer(phylonn_context *ctx, const char *path,
                                                      phylonn_sequence_network **out);

/** Write a weight file. The caller commits `output`. */
PHYLONN_API phylonn_status phylonn_sequence_network_save(phylonn_context *ctx,
                                                         const phylonn_sequence_network *network,
                                                         phylonn_output *output);

/** What the weight file records, as `property` and `value`. */
PHYLONN_API phylonn_status phylonn_sequence_network_describe(
    phylonn_context *ctx, const phylonn_sequence_network *network, phylonn_table **out);

/** A row for each epoch of its last training, as for phylonn_estimator_history(). */
PHYLONN_API phylonn_status phylonn_sequence_network_history(phylonn_context *ctx,
                                                            const phylonn_sequence_network *network,
                                                            phylonn_table **out);

/** Free a network. */
PHYLONN_API void phylonn_sequence_network_free(phylonn_sequence_network *network);

/** Numbers default to PHYLONN_PRESET, which leaves them to the architecture, unless another default
 * is given. docs/sequence-networks.md lists them. */
typedef struct phylonn_train_sequences_options {
    uint64_t size;
    const char *architecture; /**< "compact", "evopf" or "phyloformer". Not needed with `from`. */
    /** What to simulate; NULL for the defaults. Its seed is replaced by ours. */
    const phylonn_evolve_options *data;
    /** A network to fine-tune a copy of. The copy keeps its architecture and sizes. */
    const phylonn_sequence_network *from;
    uint64_t seed; /**< 1. */

    int64_t count; /**< Alignments in an epoch; more are simulated to validate. */
    int64_t epochs;
    int64_t fresh; /**< Nonzero simulates new alignments for each epoch. 0. */
    int64_t batch;
    double learning_rate; /**< At the peak of its one cycle. */
    double weight_decay;  /**< 0.01. */
    /** As in phylonn_train_options. */
    const char *checkpoint;
    int64_t resume;

    int64_t width, depth, heads;
    int64_t pair_width, outer_width; /**< Of EvoPF's pairs, and of each side of its product. */
    /** BayesNJ's branch lengths: "gamma", "lognormal", or "none" to train on topology alone. NULL
     * is that of `from`, or else "gamma". */
    const char *lengths;
    /** The mean error of the distances: "absolute" or "relative"; for EvoPF also "none". NULL is
     * "absolute" for Phyloformer, and for EvoPF that of `from`, or else "none". */
    const char *loss;
} phylonn_train_sequences_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_train_sequences_options_init(phylonn_train_sequences_options *options,
                                                      size_t size);

/** Simulate alignments and train on them. The same options, build and machine give the same bytes
 * at any number of threads. */
PHYLONN_API phylonn_status phylonn_train_sequences(phylonn_context *ctx,
                                                   const phylonn_train_sequences_options *options,
                                                   phylonn_sequence_network **out);

PHYLONN_END_DECLARATIONS

#endif
