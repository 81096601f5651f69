/* The layers of a transformer on the tape. */
#ifndef PHYLONN_NN_TRANSFORMER_H
#define PHYLONN_NN_TRANSFORMER_H

#include "nn/linear.h"

/* Declares the weight and the bias of a layer norm, which start at 1 and 0. */
phylonn_status layer_norm_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                                  int64_t columns, linear_layer *layer);

/* Normalises each row in `runs` equal parts: 1 for a layer norm, and more for a group norm. */
tensor *layer_norm(tape *t, linear_layer layer, tensor *x, int64_t runs);

/* Computes function(x) times `factor`, element by element. `factor` may be NULL. */
tensor *activate(tape *t, activation_function function, tensor *x, tensor *factor);

/* Computes attention within each group of tokens. kernels/attention.h gives the layout of `x` and
 * `bias`. It must be the only reader of `x`. */
tensor *attend(tape *t, tensor *x, token_groups groups, int64_t heads, tensor *bias);

/* Computes x W + b + skip. */
tensor *linear_onto(tape *t, linear_layer layer, tensor *x, tensor *skip);

#endif
