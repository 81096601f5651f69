/* The back-end checks. Each is a tiny network around some operations, which self_test() runs on
 * two back ends to compare them. A network's inputs are parameters too, so that they get
 * gradients. */
#ifndef PHYLONN_NN_BACK_END_CHECKS_H
#define PHYLONN_NN_BACK_END_CHECKS_H

#include "nn/graph_layers.h"
#include "nn/layers.h"
#include "nn/lstm.h"

/* The sizes at which a check is run. */
typedef struct check_shape {
    int64_t count;   /* The number of graphs or sequences. */
    int64_t longest; /* The first's inner nodes or steps. The second has 1, and the rest vary. */
    int64_t inputs, outputs;
} check_shape;

/* The parameters and layers of a check. Each check uses only those that it needs. */
typedef struct check_network {
    check_shape shape;
    parameter_set set;
    int64_t x, other, adjacency; /* The inputs' indices in `set`. */
    linear_layer linear;
    sage_layer sage[2];
    norm_layer norm;
    lstm_layer lstm;
} check_network;

enum { CHECK_OUTPUTS = 3 };

/* One check. `declare` adds its parameters for `net->shape`, and `forward` sets as many of
 * `outputs` as it has. */
typedef struct back_end_check {
    const char *name;
    phylonn_status (*declare)(phylonn_context *ctx, check_network *net);
    void (*forward)(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS]);
} back_end_check;

/* Every check. The list ends with a NULL name. */
extern const back_end_check back_end_checks[];

/* Returns a matrix of arbitrary numbers between -1 and 1, which are the same at every call. */
tensor *check_constants(tape *t, int64_t rows, int64_t columns);

/* Runs one check on both back ends. Unless they agree, it fails with PHYLONN_ERR_DEVICE and a
 * message that says where they differ. */
phylonn_status compare_back_ends(phylonn_context *ctx, const kernel_table *tried,
                                 const kernel_table *trusted, const back_end_check *check,
                                 check_shape shape);

/* Compares a back end with the CPU on every check whose name contains `words`, at shapes that reach
 * each path of a GPU's code. */
phylonn_status self_test(phylonn_context *ctx, const kernel_table *tried, const char *words);

#endif
