#include "diversification/methods/mle/budget.h"

#include "diversification/methods/mle/maximum.h"

phylonn_status require_likelihood(phylonn_context *ctx, const model_plan *plan)
{
    if (plan->model->type->log_likelihood && plan->prior->tree != TREE_COMPLETE) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_ARGUMENT,
        "%s has no likelihood, so it can be fitted only by a network; use the method nn",
        plan->network ? "this network's model" : plan->model->name);
}

phylonn_status name_model_at_fault(phylonn_context *ctx, const fit_request *request,
                                   phylonn_status status)
{
    if (status != PHYLONN_OK && request->is_one_of_several)
        ctx_set_message(ctx, "under %s, %s; say which model you mean, with the option model",
                        request->plan->model->name, ctx->message);
    return status;
}

phylonn_status over_budget(phylonn_context *ctx, const fit_request *request, double work)
{
    char needed[DURATION_SIZE], allowed[DURATION_SIZE];
    const double budget = request->options->budget;
    return ctx_fail(
        ctx, PHYLONN_ERR_LIMIT,
        "the likelihood of %s is too slow for this clade of %lld species: it %s %s, and "
        "the time budget is %s; raise the option budget, or analyse subclades",
        request->plan->model->name, (long long)request->clade->species,
        work > 0 ? "would take about" : "was stopped after about",
        describe_duration(needed, work > 0 ? work : OVERRUN * budget),
        describe_duration(allowed, budget));
}

/* The price comes from one likelihood at a plausible point, which the model declines if it is
 * costly. */
phylonn_status price_job(phylonn_context *ctx, const fit_request *request, likelihood *data,
                         double evaluations, job_price *price)
{
    const model_class *type = data->model->type;
    RETURN_IF_FAILED(find_hints(ctx, data, &price->hints));
    const search_frame frame = {data->model, (double)request->clade->species, false};
    start_list starts = {0};
    type->search->starts(&frame, price->hints, &starts);
    const double *point =
        is_accepted(request->guess) ? request->guess->summary.median : starts.parameters[0];
    double before = data->work, value;
    data->floor = -INFINITY;
    data->most_work = request->options->budget / evaluations;
    const phylonn_status status = type->log_likelihood(ctx, data, point, &value);
    if (status != PHYLONN_OK && !is_declined(status)) return status;
    const double work = status == PHYLONN_ERR_LIMIT ? data->refused_work : data->work - before;
    price->usual_work = work;
    if (status != PHYLONN_ERR_LIMIT && work <= data->most_work) return PHYLONN_OK;
    return over_budget(ctx, request, evaluations * MAX(work, data->most_work));
}
