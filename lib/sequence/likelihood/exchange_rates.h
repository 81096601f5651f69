/* Fits GTR's rates of exchange by their likelihood on the tree. */
#ifndef PHYLONN_SEQUENCE_LIKELIHOOD_EXCHANGE_RATES_H
#define PHYLONN_SEQUENCE_LIKELIHOOD_EXCHANGE_RATES_H

#include "sequence/likelihood/site_tree.h"

/* Takes one of Newton's steps in each rate. `constants` are those of the sites' model of DNA, and
 * both are updated. */
phylonn_status fit_exchange_rates(phylonn_context *ctx, site_tree *p, double *constants);

#endif
