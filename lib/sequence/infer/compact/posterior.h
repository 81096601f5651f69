/* Whole trees from the compact network: the hooks of its sequence_kind. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_POSTERIOR_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_POSTERIOR_H

#include "sequence/infer/network/network.h"

/* Gives the sink the best tree, and then `count` samples from the posterior. */
phylonn_status compact_trees(phylonn_context *ctx, const phylonn_sequence_network *net,
                             const phylonn_alignment *alignment, uint64_t seed, int64_t count,
                             leaf_tree_sink sink);

/* Computes the log probability of a binary tree's topology, plus the log density of its lengths if
 * it has any. */
phylonn_status compact_log_probability(phylonn_context *ctx, const phylonn_sequence_network *net,
                                       const phylonn_alignment *alignment, const leaf_tree *tree,
                                       double *out);

#endif
