/* GraphSAGE and DiffPool on the tape. kernels/graph.h gives the order of the rows. */
#ifndef PHYLONN_NN_GRAPH_LAYERS_H
#define PHYLONN_NN_GRAPH_LAYERS_H

#include "nn/linear.h"

/* A batch of graphs, and the features of its nodes. */
typedef struct graph_level {
    graph_batch graphs;
    tensor *adjacency; /* NULL for trees */
    tensor *features;
} graph_level;

/* Returns a batch of `count` trees. The arrays must be in host memory that lasts for the pass. */
graph_level tree_level(tape *t, int64_t count, const int32_t *starts, const int32_t *children,
                       const int32_t *parents, tensor *features);

/* Returns a batch of dense graphs, whose square adjacency matrices lie one below another. */
graph_level dense_level(const tape *t, tensor *adjacency, tensor *features);

typedef struct sage_layer {
    int64_t neighbour_weight;
    linear_layer own;
} sage_layer;

/* Declares the weights of a GraphSAGE layer, under the names that PyTorch Geometric gives them. */
phylonn_status sage_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                            int64_t inputs, int64_t outputs, sage_layer *layer);

/* Applies a GraphSAGE layer to `x`, which may be a view, and then GELU if `is_activated`. Only one
 * operation may read the result, which is transient (see `affine_map`). */
tensor *sage(tape *t, sage_layer layer, const graph_level *level, tensor *x, bool is_activated);

/* The weights of DiffPool's two losses, and the number of nodes per graph that they are averaged
 * over. */
typedef struct pooling_losses {
    double link_weight, entropy_weight;
    int64_t padded_nodes;
} pooling_losses;

/* Pools each graph into one with a node for each column of `logits`. It must be the only reader of
 * `logits` and `z`. In training, it adds its losses to the tape's once for each graph. */
graph_level diffpool(tape *t, const graph_level *level, tensor *logits, tensor *z,
                     pooling_losses losses);

#endif
