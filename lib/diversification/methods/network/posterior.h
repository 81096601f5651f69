/* The `posterior` head. Its outputs describe a mixture of Gaussians over the probits of the prior's
 * cube (see draws.h), and this file turns them into quantiles of each quantity. It uses fixed
 * quasi-random points, so its answer is repeatable, and is continuous in the outputs. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POSTERIOR_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POSTERIOR_H

#include "diversification/methods/draws.h"

enum { POSTERIOR_DRAWS = 4096, DRAW_CAPACITY = POSTERIOR_DRAWS + MIXTURE_MAX_COMPONENTS };

/* What a network's outputs mean. */
typedef struct posterior_head {
    phylonn_model *model; /* The estimator frees it. */
    prior_definition prior;
    mixture_shape shape;         /* It has a dimension for each parameter that is not fixed. */
    int axis_of[MAX_PARAMETERS]; /* The parameter of each dimension. */
    float *normals; /* 2 x DRAW_CAPACITY standard normal points, one dimension after another. */
} posterior_head;

/* Completes a head whose `model`, `prior` and number of components are set. That number is 0 if the
 * network gives no posterior. */
phylonn_status posterior_head_create(phylonn_context *ctx, posterior_head *head);

/* Draws from the outputs in `mixture`, and summarises the draws that can give a clade of `species`.
 * `draws` must have room for DRAW_CAPACITY. If `possible` comes out as 0 or NaN, the rest of the
 * summary is not set. */
void posterior_summarise(const kernel_table *kernels, const posterior_head *head,
                         const float *mixture, int64_t species, double level, draw_set *draws,
                         posterior_summary *summary);

#endif
