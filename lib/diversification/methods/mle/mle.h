/* Maximum likelihood, with profile intervals. Rates are per unit of the likelihood's time. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_MLE_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_MLE_H

#include "diversification/methods/mle/profile.h"

enum { MLE_EVALUATIONS = 800, MLE_EVALUATIONS_WITH_INTERVALS = 3000 }; /* as a rule */

typedef struct mle_request {
    const model_definition *model;
    const prior_axis *fixed; /* by parameter; those with a range are free */
    search_hints hints;
    const double *guess;   /* one more start, or NULL */
    const double *initial; /* the only start, or NULL */
    optimizer method;
    double level;      /* 0 for no intervals */
    double usual_work; /* of one likelihood, near the maximum */
    double work_limit;
} mle_request;

typedef struct mle_result {
    double loglik; /* -INFINITY if no point was possible, and then nothing else is set */
    int free_parameters;
    bool has_converged;
    double estimates[MAX_FIT_QUANTITIES];
    interval asked[MAX_FIT_QUANTITIES], usual[MAX_FIT_QUANTITIES]; /* at `level` and 95%, or NaN */
    bool is_on_ridge[MAX_FIT_QUANTITIES];
    int edges[MAX_FITTED]; /* -1 or 1 at the low or high end of a free parameter's coordinate */
} mle_result;

/* PHYLONN_ERR_LIMIT, without a message, once the account passes `work_limit`. */
phylonn_status mle_fit(phylonn_context *ctx, const mle_request *request, likelihood *data,
                       mle_result *result);

#endif
