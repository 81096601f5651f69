/** A trained network that reads alignments, and gives distances or a distribution over trees. */
#ifndef PHYLONN_SEQUENCE_NETWORK_H
#define PHYLONN_SEQUENCE_NETWORK_H

#include "estimator.h"
#include "evolve.h"

PHYLONN_BEGIN_DECLARATIONS

/** Opens a weight file, or its bytes, which are copied. PHYLONN_ERR_FORMAT if it is damaged, too
 * new for this library, or an estimator's. */
PHYLONN_API phylonn_status phylonn_sequence_network_load(phylonn_context *ctx, const char *path,
                                                         phylonn_sequence_network **out);
PHYLONN_API phylonn_status phylonn_sequence_network_load_memory(phylonn_context *ctx,
                                                                const void *bytes, size_t count,
                                                                phylonn_sequence_network **out);

/** Takes in published weights of Phyloformer (Nesterenko et al. 2025), as a safetensors file. */
PHYLONN_API phylonn_status phylonn_import_phyloformer(phylonn_context *ctx, const char *path,
                                                      phylonn_sequence_network **out);

/** Writes a weight file. The caller commits `output`. */
PHYLONN_API phylonn_status phylonn_sequence_network_save(phylonn_context *ctx,
                                                         const phylonn_sequence_network *network,
                                                         phylonn_output *output);

/** Lists what the weight file records, as `property` and `value`. */
PHYLONN_API phylonn_status phylonn_sequence_network_describe(
    phylonn_context *ctx, const phylonn_sequence_network *network, phylonn_table **out);

/** Gives a row for each epoch of the network's last training, as for
 * phylonn_estimator_history(). */
PHYLONN_API phylonn_status phylonn_sequence_network_history(phylonn_context *ctx,
                                                            const phylonn_sequence_network *network,
                                                            phylonn_table **out);

/** Frees a network. */
PHYLONN_API void phylonn_sequence_network_free(phylonn_sequence_network *network);

/** Simulates alignments and trains on them. The same options, build and machine give the same bytes
 * at any number of threads. */
PHYLONN_API phylonn_status phylonn_train_sequences(phylonn_context *ctx,
                                                   const phylonn_train_sequences_options *options,
                                                   phylonn_sequence_network **out);

PHYLONN_END_DECLARATIONS

#endif
