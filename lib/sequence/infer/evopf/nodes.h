/* The vectors of leaves and of merged nodes, on the host, with the logit of merging any two. */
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
    double *logits;    /* by pair_number() */
    double *projected; /* scratch, of a vector's size */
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

#endif
