/* Maximum likelihood, with profile intervals. Rates are per the age at which the process starts. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_MLE_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_MLE_H

#include "diversification/methods/mle/profile.h"

/* The usual numbers of likelihoods in a fit, from which its cost is estimated. */
enum { MLE_EVALUATIONS = 800, MLE_EVALUATIONS_WITH_INTERVALS = 3000 };

/* What to maximise, and how. */
typedef struct mle_request {
    const phylonn_model *model;
    /* An axis for each parameter, which is free unless the axis is fixed. */
    const prior_axis *fixed;
    search_hints hints;
    const double *guess;   /* A start to try besides the model's own, or NULL. */
    const double *initial; /* A start to try in place of the model's own, or NULL. */
    optimizer method;
    double level;      /* The level of the intervals, or 0 for none. */
    double usual_work; /* The work of one likelihood near the maximum. */
    double work_limit;
} mle_request;

/* Finds the maximum and its intervals. Fails with PHYLONN_ERR_LIMIT, and sets no message, once
 * `data->work` passes `work_limit`. */
phylonn_status mle_fit(phylonn_context *ctx, const mle_request *request, likelihood *data,
                       mle_result *result);

#endif
