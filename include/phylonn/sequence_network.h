/** A sequence network reads alignments, and gives distances or a distribution over trees. */
#ifndef PHYLONN_SEQUENCE_NETWORK_H
#define PHYLONN_SEQUENCE_NETWORK_H

#include "estimator.h"
#include "evolve.h"

PHYLONN_BEGIN_DECLARATIONS

/** Opens a saved network, from its weight file or from that file's bytes, which are copied.
 * @return PHYLONN_ERR_FORMAT if the file is damaged, is too new for this library, or holds an
 *     estimator. */
PHYLONN_API phylonn_status phylonn_sequence_network_load(phylonn_context *ctx, const char *path,
                                                         phylonn_sequence_network **out);
PHYLONN_API phylonn_status phylonn_sequence_network_load_memory(phylonn_context *ctx,
                                                                const void *bytes, size_t count,
                                                                phylonn_sequence_network **out);

/** Imports a published network of Phyloformer (Nesterenko et al. 2025), from a safetensors file. */
PHYLONN_API phylonn_status phylonn_import_phyloformer(phylonn_context *ctx, const char *path,
                                                      phylonn_sequence_network **out);

/** Saves a network as a weight file. The caller commits `output`. */
PHYLONN_API phylonn_status phylonn_sequence_network_save(phylonn_context *ctx,
                                                         const phylonn_sequence_network *network,
                                                         phylonn_output *output);

/** Describes a network in a table with the columns `property` and `value`. */
PHYLONN_API phylonn_status phylonn_sequence_network_describe(
    phylonn_context *ctx, const phylonn_sequence_network *network, phylonn_table **out);

/** Gives a row for each epoch of the network's last training, as for
 * phylonn_estimator_history(). */
PHYLONN_API phylonn_status phylonn_sequence_network_history(phylonn_context *ctx,
                                                            const phylonn_sequence_network *network,
                                                            phylonn_table **out);

/** Frees a network. */
PHYLONN_API void phylonn_sequence_network_free(phylonn_sequence_network *network);

/** Trains a network on alignments that it simulates. The same options, build and machine give the
 * same bytes at any number of threads. */
PHYLONN_API phylonn_status phylonn_train_sequences(phylonn_context *ctx,
                                                   const phylonn_train_sequences_options *options,
                                                   phylonn_sequence_network **out);

PHYLONN_END_DECLARATIONS

#endif
