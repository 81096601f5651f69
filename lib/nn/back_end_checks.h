/* A tiny network around each operation, for comparing back ends. Its inputs are parameters too, so
 * that they get gradients. */
#ifndef PHYLONN_NN_BACK_END_CHECKS_H
#define PHYLONN_NN_BACK_END_CHECKS_H

#include "nn/graph_layers.h"
#include "nn/layers.h"
#include "nn/lstm.h"

typedef struct trial_shape {
    int64_t count;   /* of graphs or sequences */
    int64_t longest; /* the first one's inner nodes or steps; the second has 1, and the rest vary */
    int64_t inputs, outputs;
} trial_shape;

typedef struct trial_network {
    trial_shape shape;
    parameter_set set;
    int64_t x, other, adjacency;
    linear_layer linear;
    sage_layer sage[2];
    norm_layer norm;
    lstm_layer lstm;
} trial_network;

enum { TRIAL_OUTPUTS = 3 };

typedef struct trial {
    const char *name;
    phylonn_status (*declare)(phylonn_context *ctx, trial_network *net);
    void (*forward)(tape *t, const trial_network *net, tensor *outputs[TRIAL_OUTPUTS]);
} trial;

/* Ends with a NULL name. */
extern const trial all_trials[];

/* The same made-up numbers at every call. */
tensor *trial_constants(tape *t, int64_t rows, int64_t columns);

/* In transformer_trials.c. The last two share a declaration. */
phylonn_status trial_declare_attention(phylonn_context *ctx, trial_network *net);
void trial_run_attention(tape *t, const trial_network *net, tensor *outputs[TRIAL_OUTPUTS]);
phylonn_status trial_declare_rows(phylonn_context *ctx, trial_network *net);
void trial_run_activations(tape *t, const trial_network *net, tensor *outputs[TRIAL_OUTPUTS]);
void trial_run_algebra(tape *t, const trial_network *net, tensor *outputs[TRIAL_OUTPUTS]);

#endif
