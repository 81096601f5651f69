/* Maximum likelihood as a method: from the user's options to a result. */
#include "diversification/methods/mle/budget.h"
#include "diversification/methods/mle/mle.h"
#include "diversification/methods/statuses.h"

/* Reads the fixed values, and the start if one is given, for a tree of this age. */
static phylonn_status read_values(phylonn_context *ctx, const fit_request *request, double age,
                                  prior_axis *fixed, double *initial)
{
    const phylonn_model *model = request->plan->model;
    const phylonn_estimate_options *options = request->options;
    if (options->initial) {
        RETURN_IF_FAILED(fixed_parse(ctx, model, options->fix, 1, fixed));
        RETURN_IF_FAILED(point_parse(ctx, model, options->initial, fixed, initial));
        for (int i = 0; i < model->parameter_count; i++)
            initial[i] /= unit_factor(model->quantities[i].kind, age);
    }
    return fixed_parse(ctx, model, options->fix, age, fixed);
}

static phylonn_status check(phylonn_context *ctx, const fit_request *request)
{
    prior_axis fixed[MAX_PARAMETERS];
    double initial[MAX_PARAMETERS];
    RETURN_IF_FAILED(require_likelihood(ctx, request->plan));
    return name_model_at_fault(ctx, request, read_values(ctx, request, 1, fixed, initial));
}

static phylonn_status fit(phylonn_context *ctx, const fit_request *request, fit_scratch *scratch,
                          fit_result *result)
{
    const phylonn_estimate_options *options = request->options;
    const phylonn_model *model = request->plan->model;
    likelihood *data = &scratch->data;
    prior_axis fixed[MAX_PARAMETERS];
    double initial[MAX_PARAMETERS] = {0};
    job_price price;
    const int evaluations =
        options->no_intervals ? MLE_EVALUATIONS : MLE_EVALUATIONS_WITH_INTERVALS;
    RETURN_IF_FAILED(likelihood_load(ctx, model, request->clade, request->form, data));
    result->age = data->unit;
    RETURN_IF_FAILED(read_values(ctx, request, result->age, fixed, initial));
    RETURN_IF_FAILED(price_job(ctx, request, data, evaluations, &price));
    const mle_request search = {
        .model = model,
        .fixed = fixed,
        .hints = price.hints,
        .guess = is_accepted(request->guess) ? request->guess->summary.median : NULL,
        .initial = options->initial ? initial : NULL,
        .method = request->optimizer,
        .level = options->no_intervals ? 0 : options->level,
        .usual_work = price.usual_work,
        .work_limit = OVERRUN * options->budget};
    mle_result maximum;
    const phylonn_status status = mle_fit(ctx, &search, data, &maximum);
    RETURN_IF_FAILED(status == PHYLONN_ERR_LIMIT ? over_budget(ctx, request, 0) : status);
    if (!isfinite(maximum.loglik))
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "the likelihood is zero, or beyond computing, wherever it was tried%s",
                        options->fix || options->initial ? "; check the values given" : "");
    memcpy(result->estimates, maximum.estimates, sizeof maximum.estimates);
    memcpy(result->intervals, maximum.asked, sizeof maximum.asked);
    judge_maximum(model, fixed, &maximum, result->notes);
    if (options->no_intervals)
        result->remark = "without intervals, nothing shows how well the tree informs a parameter";
    result->loglik = maximum.loglik + data->offset;
    result->aic = 2 * (maximum.free_parameters - result->loglik);
    return PHYLONN_OK;
}

const fit_method mle_method = {check, fit};
