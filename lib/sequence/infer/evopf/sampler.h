/* Trees drawn from BayesNJ, one merge at a time. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_SAMPLER_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_SAMPLER_H

#include "sequence/infer/evopf/nodes.h"

/* Gives the sink the greedy tree, and then `count` samples. */
phylonn_status sample_merges(phylonn_context *ctx, node_pool *pool, uint64_t seed, int64_t count,
                             leaf_tree_sink sink);

#endif
