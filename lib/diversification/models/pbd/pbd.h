/* What the files of the protracted model share. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_PBD_PBD_H
#define PHYLONN_DIVERSIFICATION_MODELS_PBD_PBD_H

#include "diversification/models/likelihood.h"

/* The places of the rates: initiation by good species, completion, initiation by incipient species,
 * and the extinction of good and of incipient species. The duration of speciation is derived. */
enum { LAMBDA1, LAMBDA2, LAMBDA3, MU1, MU2, DURATION };

/* Computes the log-likelihood, in which lambda3 is taken to equal lambda1. */
phylonn_status pbd_log_likelihood(phylonn_context *ctx, likelihood *data, const double *parameters,
                                  double *value);

extern const search_space pbd_search;

#endif
