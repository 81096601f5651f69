/* Trees drawn from BayesNJ, one merge at a time. */
#ifndef PHYLONN_SEQUENCE_EVOPF_SAMPLER_H
#define PHYLONN_SEQUENCE_EVOPF_SAMPLER_H

#include "sequence/evopf/heads.h"
#include "sequence/network/pass.h"

/* The greedy tree, and then `count` samples, from the leaves' `vectors` on the host. */
phylonn_status sample_merges(phylonn_context *ctx, const network_pass *pass,
                             const merge_heads *heads, const float *vectors, int64_t leaves,
                             uint64_t seed, int64_t count, leaf_tree_sink sink);

#endif
