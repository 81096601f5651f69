/* The vectors of leaves and of merged nodes, on the host, with the logit of merging any two.
 * Trees are drawn from them, and topologies are scored by them. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_NODES_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_NODES_H

#include "sequence/infer/evopf/heads.h"
#include "sequence/infer/network/pairs.h"
#include "sequence/infer/network/pass.h"

typedef struct node_pool {
    const network_pass *pass;
    const merge_heads *heads;
    int32_t leaves;
    float *vectors;
    double *logits; /* by pair_number() */
} node_pool;

/* Makes a pool of the leaves' `vectors`, with room for 3 x leaves nodes. Close it whatever this
 * returns. */
phylonn_status nodes_open(phylonn_context *ctx, const network_pass *pass, const merge_heads *heads,
                          const float *vectors, int64_t leaves, node_pool *pool);
void nodes_close(node_pool *pool);

/* Returns the heads' input for merging two nodes. */
tensor *nodes_products(tape *t, const node_pool *pool, const int32_t nodes[2]);

/* Makes the vector of `node` from such an input, and scores it against all nodes with lower
 * numbers. */
phylonn_status nodes_merge(tape *t, node_pool *pool, tensor *products, int32_t node);

/* Gives the sink the greedy tree, and then `count` samples. */
phylonn_status sample_merges(phylonn_context *ctx, node_pool *pool, uint64_t seed, int64_t count,
                             leaf_tree_sink sink);

/* Computes the log probability of the topology of a binary unrooted tree. It is exact up to
 * 14 leaves. Past that the least likely orders may be left out, which makes it a lower bound. */
phylonn_status topology_log_probability(phylonn_context *ctx, node_pool *pool,
                                        const leaf_tree *tree, double *out);

#endif
