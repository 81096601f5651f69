/* BayesNJ's probability of a topology, which is a sum over the orders of merging it. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_TOPOLOGY_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_TOPOLOGY_H

#include "sequence/infer/evopf/nodes.h"

/* Computes the log probability of the topology of a tree from merges_prepare(). It is exact up to
 * 14 leaves. Past that the least likely orders may be left out, which makes it a lower bound. */
phylonn_status topology_log_probability(phylonn_context *ctx, node_pool *pool,
                                        const leaf_tree *tree, double *out);

#endif
