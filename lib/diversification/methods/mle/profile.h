/* Profile-likelihood intervals. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_PROFILE_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_PROFILE_H

#include "diversification/methods/draws.h"
#include "diversification/methods/mle/maximum.h"

#define PROFILE_TOLERANCE 1e-3 /* in the log-likelihood at an interval's end */

/* Widen each of `bounds` to the values of its quantity at which the surface reaches `threshold`. An
 * end that the search's range does not close is the quantity's natural limit. `ridges` are widened
 * to the values seen that are nearly as likely as `top`. */
void profile_intervals(surface *s, const peak_list *peaks, double top, double threshold,
                       interval *bounds, interval *ridges);

#endif
