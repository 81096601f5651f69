/* The `point` head: one number for each parameter that is not fixed. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POINT_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_POINT_H

#include "diversification/methods/network/design.h"
#include "diversification/methods/network/posterior.h"

/* How outputs become estimates. An output times `scale`, plus `centre`, is a parameter per crown
 * age or the logarithm of that. */
typedef struct point_scaling {
    float centre[MAX_PARAMETERS], scale[MAX_PARAMETERS];
} point_scaling;

/* Returns whether output `dimension` learns the logarithm of its parameter. */
bool point_is_logarithmic(const network_design *design, const posterior_head *head,
                          int64_t dimension);

/* Sets the published scaling: rates are for a crown age of 10, and K is in thousands. The scaling
 * of a user's model is left as it is. */
void point_scale_as_published(const posterior_head *head, point_scaling *scaling);

/* Combines the members' outputs for one tree, whose rows start `step` floats apart, into the
 * summary's `median`. It sets the `asked` intervals to NaN. */
void point_summarise(const network_design *design, const posterior_head *head,
                     const point_scaling *scaling, const float *outputs, int64_t step,
                     posterior_summary *summary);

#endif
