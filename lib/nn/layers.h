/* The smaller layers on the tape. */
#ifndef PHYLONN_NN_LAYERS_H
#define PHYLONN_NN_LAYERS_H

#include "nn/linear.h"

typedef struct norm_layer {
    int64_t weight, bias, running_mean, running_variance;
} norm_layer;

/* Declares the weights and the running statistics of a batch normalisation. */
phylonn_status norm_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                            int64_t columns, norm_layer *layer);

/* Applies batch normalisation, and must be the only reader of `x`. In training, the statistics are
 * those of `x` padded with zeros to `padded_rows`, if that is more. The result goes to the view
 * `into`, or to a new tensor if that is NULL. */
tensor *batch_norm(tape *t, norm_layer layer, tensor *x, int64_t padded_rows, tensor *into);

/* In training, zeroes a share `rate` of the elements and scales up the rest. Otherwise it returns
 * `x`. */
tensor *dropout(tape *t, tensor *x, double rate);

enum { MAX_CONCATENATED = 16 };

/* Returns the pieces side by side. There may be up to MAX_CONCATENATED of them. */
tensor *concatenate(tape *t, tensor *const *pieces, int64_t count);

/* Returns the mean of each run of `size` rows. It must be the only reader of `x`. */
tensor *group_means(tape *t, tensor *x, int64_t size);

#endif
