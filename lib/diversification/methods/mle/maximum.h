/* The search for the highest point of a surface. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_MAXIMUM_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_MAXIMUM_H

#include "diversification/methods/mle/surface.h"

#define ROUGH_TOLERANCE 1e-5 /* of a likelihood, wherever it is not the maximum */

/* Climb roughly from each start that is not hopeless. */
void climb_from(surface *s, optimizer method, const start_list *starts, peak_list *found);

/* Add the peaks that lie on the same ridge as the best point, in both directions of the first free
 * parameter. */
void search_along_ridge(surface *s, optimizer method, peak_list *found);

/* Add the peak that a global search of the usual ranges finds. */
void search_globally(surface *s, const double *start, peak_list *found);

/* Take `s->best` to full precision, and onto any edge that is as high. False if it kept rising. */
bool settle_maximum(surface *s, optimizer method);

/* Rates of bd for the tree, to start other searches from. */
phylonn_status find_hints(phylonn_context *ctx, likelihood *data, search_hints *hints);

surface surface_open(phylonn_context *ctx, const phylonn_model *model, likelihood *data,
                     const prior_axis *fixed);

#endif
