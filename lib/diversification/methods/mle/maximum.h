/* The search for the highest point of a surface. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_MAXIMUM_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_MAXIMUM_H

#include "diversification/methods/mle/surface.h"

/* The error that is allowed in a log-likelihood, anywhere but at the maximum. */
#define ROUGH_TOLERANCE 1e-5

/* Climbs to a rough peak from each start that is not far below the best point, and adds the peaks
 * to `found`. */
void climb_from(surface *s, optimizer method, const start_list *starts, peak_list *found);

/* Adds the peaks that lie on the same ridge as the best point. It looks in both directions of the
 * first free parameter. */
void search_along_ridge(surface *s, optimizer method, peak_list *found);

/* Adds the peak that a global search of the axes' usual ranges finds. */
void search_globally(surface *s, const double *start, peak_list *found);

/* Refines `s->best` to full precision, and moves it to any edge that is as high. Returns false if
 * the likelihood was still rising at the end. */
bool settle_maximum(surface *s, optimizer method);

/* Fits constant rates to the clade, so that other searches can start from them. */
phylonn_status find_hints(phylonn_context *ctx, likelihood *data, search_hints *hints);

/* Returns the surface of a model for loaded data, with no limit on work. It needs no releasing. */
surface surface_open(phylonn_context *ctx, const phylonn_model *model, likelihood *data,
                     const prior_axis *fixed);

#endif
