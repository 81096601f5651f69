/* Profile-likelihood intervals. The profile of a quantity is the highest likelihood that can be had
 * at each of its values. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_PROFILE_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_PROFILE_H

#include "diversification/methods/mle/maximum.h"
#include "diversification/methods/summaries.h"

/* The error that is allowed in the log-likelihood at an interval's end. */
#define PROFILE_TOLERANCE 1e-3

/* Widens each of `bounds` to the values of its quantity at which the profile falls to `threshold`.
 * If it does not fall so far within the range of the search, that end is the quantity's natural
 * limit. Each of `ridges` is widened to the visited values whose likelihood is close to `top`. */
void profile_intervals(surface *s, const peak_list *peaks, double top, double threshold,
                       interval *bounds, interval *ridges);

#endif
