/* The `point` head: one number for each parameter that is not fixed. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POINT_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POINT_H

#include "diversification/methods/network/design.h"
#include "diversification/methods/network/posterior.h"

/* An output, times `scale` and plus `centre`, is the parameter per crown age or its logarithm. */
typedef struct point_scaling {
    float centre[MAX_PARAMETERS], scale[MAX_PARAMETERS];
} point_scaling;

/* What is scaled to give the target of `dimension`, for a parameter per crown age. */
double point_transform(const network_design *design, const posterior_head *head, int64_t dimension,
                       double value);

/* As published: rates for a crown age of 10, and K in thousands. Others stay as they are. */
void point_scale_as_published(const posterior_head *head, point_scaling *scaling);

/* One row of outputs, from a row for each member, `step` apart. */
void point_combine(const architecture *members, const float *outputs, int64_t step,
                   int64_t dimensions, double *combined);

/* Set the summary's `median`, with NaN for its intervals. */
void point_summarise(const network_design *design, const posterior_head *head,
                     const point_scaling *scaling, const double *combined,
                     posterior_summary *summary);

#endif
