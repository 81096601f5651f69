/* What both likelihood methods check before they start: that the model has a likelihood, and that
 * the job fits the budget. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_BUDGET_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_BUDGET_H

#include "diversification/methods/method.h"

/* An estimate of cost can be off, so a job is stopped only at this many times its budget. */
#define OVERRUN 3

/* What is learnt while a job is priced. */
typedef struct job_price {
    search_hints hints;
    double usual_work; /* The work of one likelihood at a plausible point. */
} job_price;

/* Fails unless the model has a likelihood for the trees of its prior. */
phylonn_status require_likelihood(phylonn_context *ctx, const model_plan *plan);

/* Passes on the status of reading a model's values. If several models are fitted, the message of a
 * failure gains the name of this one. */
phylonn_status name_model_at_fault(phylonn_context *ctx, const fit_request *request,
                                   phylonn_status status);

/* Prices a job of this many likelihoods. Fails with PHYLONN_ERR_LIMIT if it is over the budget. */
phylonn_status price_job(phylonn_context *ctx, const fit_request *request, likelihood *data,
                         double evaluations, job_price *price);

/* Fails with the message for a job that would take `work`, or that was stopped if `work` is 0. */
phylonn_status over_budget(phylonn_context *ctx, const fit_request *request, double work);

#endif
