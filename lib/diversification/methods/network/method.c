/* The network method. The network has already run on the batch, so this only judges its guess. */
#include "diversification/methods/method.h"
#include "diversification/methods/network/estimator.h"
#include "diversification/methods/statuses.h"

static phylonn_status check(phylonn_context *ctx, const fit_request *request)
{
    if (request->plan->network) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the model %s has no trained network; train one, or use another method",
                    request->plan->model->name);
}

static phylonn_status fit(UNUSED phylonn_context *ctx, const fit_request *request,
                          UNUSED fit_scratch *scratch, fit_result *result)
{
    const model_plan *plan = request->plan;
    const network_guess *guess = request->guess;
    if (!is_accepted(guess)) {
        result->refusal = (status_note){STATUS_OUT_OF_RANGE, guess->refusal.data};
        return PHYLONN_OK;
    }
    result_take_summary(&guess->summary, result);
    result->draws = guess->draws;
    if (plan->network->design.head == HEAD_POSTERIOR)
        judge_posterior(plan->model, plan->prior, &guess->summary, result->notes);
    else
        judge_point(plan->model, plan->prior, &guess->summary, result->notes);
    return PHYLONN_OK;
}

const fit_method network_method = {check, fit};
