/* The layers of a transformer on the tape. */
#ifndef PHYLONN_NN_TRANSFORMER_H
#define PHYLONN_NN_TRANSFORMER_H

#include "nn/linear.h"

phylonn_status layer_norm_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                                  int64_t columns, linear_layer *layer);

/* Each row is normalised in `runs` equal parts: 1 for a layer norm, and more for a group norm. */
tensor *layer_norm(tape *t, linear_layer layer, tensor *x, int64_t runs);

/* function(x) x factor, element by element. `factor` is optional. */
tensor *activate(tape *t, activation_function function, tensor *x, tensor *factor);

/* `x` and `bias` are as in kernels/attention.h, and this must be the only reader of `x`. */
tensor *attend(tape *t, tensor *x, token_groups groups, int64_t heads, tensor *bias);

/* x W + b + skip. */
tensor *linear_onto(tape *t, linear_layer layer, tensor *x, tensor *skip);

#endif
