/* Maximum likelihood, with profile intervals. Rates are per unit of the likelihood's time. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_MLE_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_MLE_H

#include "diversification/methods/mle/profile.h"

enum { MLE_EVALUATIONS = 800, MLE_EVALUATIONS_WITH_INTERVALS = 3000 }; /* as a rule */

typedef struct mle_request {
    const phylonn_model *model;
    const prior_axis *fixed; /* by parameter; those with a range are free */
    search_hints hints;
    const double *guess;   /* one more start, or NULL */
    const double *initial; /* the only start, or NULL */
    optimizer method;
    double level;      /* 0 for no intervals */
    double usual_work; /* of one likelihood, near the maximum */
    double work_limit;
} mle_request;

/* PHYLONN_ERR_LIMIT, without a message, once the account passes `work_limit`. */
phylonn_status mle_fit(phylonn_context *ctx, const mle_request *request, likelihood *data,
                       mle_result *result);

#endif
