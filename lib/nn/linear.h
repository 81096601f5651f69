/* Linear maps on the tape, with what is fused onto them. */
#ifndef PHYLONN_NN_LINEAR_H
#define PHYLONN_NN_LINEAR_H

#include "nn/tape.h"

/* The indices of a layer's parameters. The weight has a row for each input and a column for each
 * output, so that inference needs no transposition. */
typedef struct linear_layer {
    int64_t weight, bias;
} linear_layer;

/* Declares a layer's weight and bias. Both start uniform within `gain` / sqrt(inputs) of 0. */
phylonn_status linear_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                              int64_t inputs, int64_t outputs, float gain, linear_layer *layer);

/* Computes x W + b. */
tensor *linear(tape *t, linear_layer layer, tensor *x);

/* Computes GELU(x W + b) + skip. `skip` may be NULL. */
tensor *linear_gelu(tape *t, linear_layer layer, tensor *x, tensor *skip);

/* Computes GELU(x), element by element. */
tensor *gelu(tape *t, tensor *x);

/* The product x W, or x alone if the weight is NULL. `x` may be a view. */
typedef struct affine_term {
    tensor *x, *weight;
} affine_term;

/* The sum of the terms and the bias or, with `is_activated`, GELU of that sum plus `skip`. Only the
 * first term is required. The second may have fewer rows. */
typedef struct affine_map {
    affine_term terms[2];
    tensor *bias, *skip;
    bool is_activated;
    /* Only one operation reads the result. In the backward pass, that operation overwrites it with
     * its gradient, which saves memory. */
    bool is_transient;
} affine_map;

/* Computes an affine map as one operation. */
tensor *affine(tape *t, const affine_map *map);

#endif
