/* The `gnn` encoder of Qin et al. (2024): GraphSAGE modules around two levels of DiffPool. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_GNN_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_GNN_H

#include "diversification/methods/network/encoders/batch.h"
#include "nn/graph_layers.h"
#include "nn/layers.h"

enum {
    GNN_MAX_DEPTH = 6,
    GNN_MAX_CLUSTERS = 8192,
    GNN_MAX_POOLED_EDGES = 500000000,
    NODE_FEATURES = 3
};

/* The modules. At each level, one assigns the nodes to clusters and another embeds them. */
enum { GNN1_POOL, GNN1_EMBED, GNN2_POOL, GNN2_EMBED, GNN3_EMBED, GNN_MODULES };

/* A stack of GraphSAGE layers. Its output is those of all its layers, side by side. */
typedef struct gnn_module {
    int64_t width, last_width; /* gnn_set_widths() sets these. */
    int64_t outputs;
    sage_layer layers[GNN_MAX_DEPTH];
    norm_layer norms[GNN_MAX_DEPTH];
} gnn_module;

typedef struct gnn_encoder {
    /* The caller sets `depth` and `facts`. */
    int64_t depth;
    clade_facts facts;
    gnn_module modules[GNN_MODULES];
    /* These are for training. The losses' `padded_nodes` is the size of the largest tree. */
    pooling_losses losses;
    bool counts_padding; /* Batch normalisation counts the nodes that pad each tree to that size. */
} gnn_encoder;

/* Sets the modules' widths in the published proportions. From each level to the next, the width
 * halves and the number of nodes is multiplied by `ratio`. */
void gnn_set_widths(gnn_encoder *encoder, int64_t width, double ratio, int64_t nodes);

/* Adds the encoder's weights to `set`. Fails if it would pool to too many clusters. */
phylonn_status gnn_declare(phylonn_context *ctx, parameter_set *set, gnn_encoder *encoder);

/* Fails if the pooled graphs of a training batch would outgrow any usual machine. */
phylonn_status gnn_require_batch(phylonn_context *ctx, const gnn_encoder *encoder, int64_t batch);

/* Returns the batch's trees as graphs, whose nodes have branch lengths as features. */
graph_level gnn_input(tape *t, const gnn_encoder *encoder, const example_batch *batch);

/* Returns the outputs of the last module, with a row for each tree. */
tensor *gnn_encode(tape *t, const gnn_encoder *encoder, graph_level trees);

#endif
