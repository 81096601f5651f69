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
enum { GNN1_POOL, GNN1_EMBED, GNN2_POOL, GNN2_EMBED, GNN3_EMBED, GNN_MODULES };

/* It gives the outputs of all its layers, side by side. */
typedef struct gnn_module {
    int64_t width, last_width; /* the caller sets these */
    int64_t outputs;
    sage_layer layers[GNN_MAX_DEPTH];
    norm_layer norms[GNN_MAX_DEPTH];
} gnn_module;

typedef struct gnn_encoder {
    int64_t depth; /* the caller sets these two */
    clade_facts facts;
    gnn_module modules[GNN_MODULES];
    /* For training. `padded_nodes` is the size of the largest tree. */
    pooling_losses losses;
    bool counts_padding; /* in the batch statistics */
} gnn_encoder;

/* The published proportions: widths halve from level to level, and the nodes shrink by `ratio`. */
void gnn_set_widths(gnn_encoder *encoder, int64_t width, double ratio, int64_t nodes);

phylonn_status gnn_declare(phylonn_context *ctx, parameter_set *set, gnn_encoder *encoder);

/* Fails if the pooled graphs of a training batch would outgrow any usual machine. */
phylonn_status gnn_require_batch(phylonn_context *ctx, const gnn_encoder *encoder, int64_t batch);

graph_level gnn_input(tape *t, const gnn_encoder *encoder, const example_batch *batch);

/* The outputs of the last module, a row for each tree. */
tensor *gnn_encode(tape *t, const gnn_encoder *encoder, graph_level trees);

#endif
