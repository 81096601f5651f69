/* A check of a network's answer by the likelihood, where a posterior may have a second peak. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_RIVAL_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_RIVAL_H

#include "diversification/clade.h"
#include "diversification/methods/network/posterior.h"

/* Finds whether one of the model's `rivals` explains the clade far better than `estimates`. That
 * takes a few likelihoods, but only for the rare trees that have rivals. `data` is scratch
 * space. */
phylonn_status rival_wins(phylonn_context *ctx, const posterior_head *head, const clade_data *clade,
                          const double *estimates, likelihood *data, bool *wins);

#endif
