/* The exact posterior as a method: from the user's options to a result. */
#include "diversification/methods/mle/budget.h"
#include "diversification/methods/network/known_ages.h"
#include "diversification/methods/posterior/exact.h"
#include "diversification/models/recent_likelihood.h"

/* Makes the user's ranges mean the same rates at `age` as they did in training. */
static void keep_time_unit(const model_plan *plan, double age, prior_definition *prior)
{
    const phylonn_model *model = plan->model;
    for (int i = 0; i < model->parameter_count; i++) {
        if (!axis_has_time_unit(model, plan->prior, i)) continue;
        const double factor = unit_factor(model->quantities[i].kind, plan->ranges_age / age);
        prior->axes[i].low *= factor;
        prior->axes[i].high *= factor;
    }
}

/* Applies the user's ranges and fixed values to the plan's prior, for a tree of this age. */
static phylonn_status read_prior(phylonn_context *ctx, const fit_request *request, double age,
                                 prior_definition *prior)
{
    const model_plan *plan = request->plan;
    int fixed;
    *prior = *plan->prior;
    if (plan->ranges_age > 0) keep_time_unit(plan, age, prior);
    RETURN_IF_FAILED(prior_customise(ctx, plan->model, request->options->fix,
                                     request->options->ranges, age, prior, &fixed));
    return prior_require_free_axis(ctx, prior, plan->model->parameter_count);
}

static phylonn_status check(phylonn_context *ctx, const fit_request *request)
{
    const model_plan *plan = request->plan;
    prior_definition prior;
    RETURN_IF_FAILED(require_likelihood(ctx, plan));
    if (!plan->has_exact_posterior)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%s has no exact posterior%s; use the method mle", plan->model->name,
                        has_exact_posterior(plan->model) ? " under this network's prior" : "");
    return name_model_at_fault(ctx, request, read_prior(ctx, request, 1, &prior));
}

static phylonn_status fit(phylonn_context *ctx, const fit_request *request, fit_scratch *scratch,
                          fit_result *result)
{
    int64_t samples = request->options->samples;
    if (request->options->samples_sink && !samples) samples = USUAL_SAMPLES_OUT;
    /* Without a guess, the sampler must first search. */
    const double searching = is_accepted(request->guess) ? 0 : 2000;
    const double evaluations = 1.3 * (double)MAX(samples, LEAST_SAMPLES) + searching;
    job_price price;
    likelihood *data = &scratch->data;
    RETURN_IF_FAILED(observed_likelihood_load(ctx, request->plan->model, request->clade,
                                              request->form, request->recent, data));
    result->recent = data->recent;
    result->age = data->unit;
    RETURN_IF_FAILED(read_prior(ctx, request, result->age, &scratch->prior));
    RETURN_IF_FAILED(price_job(ctx, request, data, evaluations, &price));
    return exact_posterior(ctx, request, samples, scratch, result);
}

const fit_method posterior_method = {check, fit};
