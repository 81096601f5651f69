/* Maximum likelihood for plain BiSSE and MuSSE, which have no hidden classes. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_MAXIMUM_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_MAXIMUM_H

#include "diversification/lineages/batches.h"

/* Rates and likelihoods are in crown ages. */
typedef struct state_maximum {
    state_rates rates;
    double loglik;
    int free_parameters;
    bool has_converged;
    bool is_at_edge; /* Some rate is at the top of the range that was searched. */
} state_maximum;

/* Maximises over the lambda, mu and q that are NaN in `fixed`. It does so first with the same
 * lambda and mu in all states, unless `fixed` rules that out, and then `equal->loglik` is NaN. */
phylonn_status maximise_states(phylonn_context *ctx, batch_runner *runner,
                               const state_problem *problem, const state_rates *fixed,
                               state_maximum *equal, state_maximum *best);

#endif
