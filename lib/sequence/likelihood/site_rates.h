/* Gamma rates across sites, at the cost of a few of them.
 *
 * A site's posterior rate is narrow, so sites of like rates are grouped, and each group's integral
 * over the gamma is taken by a rule that is placed on its posterior. Such a rule lets lengths drift
 * together by a few percent, so the tree's scale is best taken from this fit. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_SITE_RATES_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_SITE_RATES_H

#include "sequence/likelihood/site_tree.h"

/* Fits the gamma's shape, starting from `*alpha`, and a factor on all the tree's lengths. It then
 * regroups the sites and sets their rates. */
phylonn_status fit_site_rates(phylonn_context *ctx, site_tree *p, double *alpha);

#endif
