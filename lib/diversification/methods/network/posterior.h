/* The `posterior` head: from a mixture over the probits of the prior's cube, to quantiles of each
 * quantity. It uses fixed quasi-random points, and its answer is continuous in the mixture. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POSTERIOR_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POSTERIOR_H

#include "diversification/methods/draws.h"

enum { POSTERIOR_DRAWS = 4096, DRAW_CAPACITY = POSTERIOR_DRAWS + MIXTURE_MAX_COMPONENTS };

typedef struct posterior_head {
    phylonn_model *model;
    prior_definition prior;
    mixture_shape shape; /* a dimension for each axis that is not fixed */
    int axis_of[MAX_PARAMETERS];
    float *normals; /* 2 x DRAW_CAPACITY points, dimension by dimension */
} posterior_head;

/* Given `model`, `prior` and the number of components, 0 for the point head, set the rest. */
phylonn_status posterior_head_create(phylonn_context *ctx, posterior_head *head);

/* What the network is trained to predict, for a point of the prior's cube. */
void posterior_target(const posterior_head *head, const double *unit, float *target);

/* `draws` has room for DRAW_CAPACITY. If `possible` comes out 0 or NaN, nothing else is set. */
void posterior_summarise(const kernel_table *kernels, const posterior_head *head,
                         const float *mixture, int64_t species, double level, draw_set *draws,
                         posterior_summary *summary);

#endif
