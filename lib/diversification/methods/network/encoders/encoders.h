/* The encoders, each of which turns a tree into a row of numbers. Each has a source file of its own
 * name. All but `ltt` are those of Qin et al. (2024). */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_ENCODERS_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_ENCODERS_H

#include "diversification/methods/network/encoders/batch.h"
#include "nn/graph_layers.h"
#include "nn/layers.h"
#include "nn/lstm.h"

enum { LTT_MAX_DEPTH = 16 };

/* The `ltt` encoder is residual GELU layers on the features of the lineages through time. */
typedef struct ltt_encoder {
    int64_t features, width, depth; /* The caller sets these. */
    linear_layer input, hidden[LTT_MAX_DEPTH];
} ltt_encoder;

/* Adds the encoder's weights to `set`. */
phylonn_status ltt_declare(phylonn_context *ctx, parameter_set *set, ltt_encoder *encoder);

/* Returns `width` numbers for each tree. */
tensor *ltt_encode(tape *t, const ltt_encoder *encoder, const example_batch *batch);

enum { DNN_MAX_DEPTH = MAX_CONCATENATED };

/* The `dnn` encoder reads the 54 statistics. It is a stack of blocks, each with a linear layer,
 * GELU, dropout and batch normalisation. */
typedef struct dnn_encoder {
    /* The caller sets these four fields. The last block has half the width. */
    int64_t width, depth;
    double dropout;
    clade_facts facts;
    int64_t outputs;
    linear_layer layers[DNN_MAX_DEPTH];
    norm_layer norms[DNN_MAX_DEPTH];
} dnn_encoder;

/* Adds the encoder's weights to `set`, and fills in its other fields. */
phylonn_status dnn_declare(phylonn_context *ctx, parameter_set *set, dnn_encoder *encoder);

/* Takes the asinh of each statistic, because they span many powers of ten. The results are what is
 * standardised. An undefined statistic stays NaN. */
void dnn_compress(const example *item, float compressed[STATISTIC_COUNT]);

/* Returns the outputs of all the blocks side by side, with a row for each tree. */
tensor *dnn_encode(tape *t, const dnn_encoder *encoder, const example_batch *batch);

enum { LSTM_MAX_DEPTH = 16, LSTM_MEMORY_STEPS = 1000 };

/* The `lstm` encoder reads the branching times, from the crown to the present. */
typedef struct lstm_encoder {
    /* The caller sets every field except `layers`. */
    int64_t width, depth;
    double dropout;
    bool is_published; /* Each step reads only a branching time, as in the paper. */
    clade_facts facts;
    lstm_layer layers[LSTM_MAX_DEPTH];
} lstm_encoder;

/* Adds the encoder's weights to `set`. */
phylonn_status lstm_encoder_declare(phylonn_context *ctx, parameter_set *set,
                                    lstm_encoder *encoder);

/* Returns the GELU of the top layer's last state, with a row for each tree. */
tensor *lstm_encode(tape *t, const lstm_encoder *encoder, const example_batch *batch);

enum {
    GNN_MAX_DEPTH = 6,
    GNN_MAX_CLUSTERS = 8192,
    GNN_MAX_POOLED_EDGES = 500000000,
    NODE_FEATURES = 3
};

/* The modules of the `gnn` encoder. At each level, one assigns the nodes to clusters and another
 * embeds them. */
enum { GNN1_POOL, GNN1_EMBED, GNN2_POOL, GNN2_EMBED, GNN3_EMBED, GNN_MODULES };

/* A stack of GraphSAGE layers. Its output is those of all its layers, side by side. */
typedef struct gnn_module {
    int64_t width, last_width; /* gnn_set_widths() sets these. */
    int64_t outputs;
    sage_layer layers[GNN_MAX_DEPTH];
    norm_layer norms[GNN_MAX_DEPTH];
} gnn_module;

/* The `gnn` encoder is GraphSAGE modules around two levels of DiffPool. */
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

/* Returns the outputs of the last module, with a row for each tree of `level`. */
tensor *gnn_encode(tape *t, const gnn_encoder *encoder, graph_level level);

#endif
