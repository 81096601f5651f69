/* What a posterior and a maximum say of each quantity of a model. Rates are per crown age. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_SUMMARIES_H
#define PHYLONN_DIVERSIFICATION_METHODS_SUMMARIES_H

#include "diversification/models/model.h"

typedef struct interval {
    double lower, upper;
} interval;

/* The summary of a posterior. Each quantity has two intervals. The one that was `asked` for is
 * reported, and the `usual` one, at 95%, decides the status. */
typedef struct posterior_summary {
    double possible; /* The share of a network's mixture that could have given this clade. */
    double median[MAX_QUANTITIES];
    interval asked[MAX_QUANTITIES], usual[MAX_QUANTITIES];
    /* The shares of the posterior in the top and bottom 5% of each parameter's prior. */
    double top_share[MAX_PARAMETERS], foot_share[MAX_PARAMETERS];
    double spread[MAX_PARAMETERS]; /* The standard deviation, over that of the prior. */
} posterior_summary;

/* The summary of a maximum, with the same two intervals. */
typedef struct mle_result {
    double loglik; /* -INFINITY if no point was possible, and then nothing else is set. */
    int free_parameters;
    bool has_converged;
    double estimates[MAX_QUANTITIES];
    interval asked[MAX_QUANTITIES], usual[MAX_QUANTITIES]; /* NaN if they were left out. */
    /* Very different values of the quantity are nearly as likely. */
    bool is_on_ridge[MAX_QUANTITIES];
    /* -1 or 1 if a free parameter is at the low or high end of its axis. */
    int edges[MAX_PARAMETERS];
} mle_result;

#endif
