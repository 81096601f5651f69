#include "analysis/estimate/fit_workspace.h"

void network_workspace_release(network_workspace *network)
{
    inference_scratch_release(&network->scratch);
    for (int i = 0; i < INFERENCE_BATCH; i++) text_release(&network->guesses[i].refusal);
}

void fit_workspace_release(void *space)
{
    fit_workspace *workspace = space;
    for (int64_t m = 0; m < workspace->model_count; m++) {
        model_workspace *own = &workspace->models[m];
        network_workspace_release(&own->network);
        likelihood_release(&own->scratch.data);
        lazy_block_release(&own->scratch.posterior);
    }
    mem_free(workspace->models);
    lazy_block_release(&workspace->checks);
}

phylonn_status fit_begin_batch(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                               const clade_data *clades, int64_t count, fit_workspace *workspace)
{
    if (!workspace->models) {
        workspace->models = mem_zeroed(ctx, plan->count, sizeof *workspace->models);
        if (!workspace->models) return PHYLONN_ERR_MEMORY;
        workspace->model_count = plan->count;
    }
    if (!plan->models[index].network) return PHYLONN_OK;
    network_workspace *own = &workspace->models[index].network;
    return infer_clades(ctx, plan->models[index].network, clades, count, plan->options.level,
                        &own->scratch, own->guesses);
}

/* Returns the remark on a clade that the network declined, and that gets the exact posterior. */
static const char *reason_for_exact(const fit_request *request)
{
    if (request->guess->outputs)
        return "the tree is unlike those that the network was trained on, so the exact posterior "
               "was computed instead";
    if (!known_ages_hold(&request->plan->network->ages, request->clade->dated->crown_age))
        return "the network was trained on trees of another crown age, so the exact posterior was "
               "computed instead, with the same ranges for the parameters";
    return "the network was not trained on trees of this size, sampling or kind, so the exact "
           "posterior was computed instead";
}

phylonn_status fit_in_batch(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                            const clade_data *clade, int64_t place, fit_workspace *workspace,
                            fit_result *result)
{
    fit_request request = plan_request(plan, index);
    request.clade = clade;
    result->method = first_method(plan, index);
    result->recent = request.plan->recent;
    result->refusal = (status_note){clade->tree ? STATUS_OK : STATUS_FAILED, ""};
    result->draws = NULL;
    result->remark = NULL;
    result->age = clade->dated->crown_age;
    result->loglik = result->aic = result->effective = result->log_marginal = NAN;
    if (!clade->tree) return PHYLONN_OK;

    model_workspace *own = &workspace->models[index];
    if (request.plan->network) request.guess = &own->network.guesses[place];
    const bool is_declined_by_network = request.guess && !is_accepted(request.guess);
    if (plan->method == METHOD_AUTO && is_declined_by_network &&
        request.plan->has_exact_posterior) {
        result->method = METHOD_EXACT;
        result->remark = reason_for_exact(&request);
    }
    fit_scratch *scratch = &own->scratch;
    const phylonn_status status = fit_methods[result->method]->fit(ctx, &request, scratch, result);
    if (status == PHYLONN_OK || status == PHYLONN_ERR_MEMORY || status == PHYLONN_ERR_CANCELLED)
        return status;
    memcpy(scratch->refusal, ctx->message, sizeof scratch->refusal);
    result->refusal = (status_note){
        status == PHYLONN_ERR_LIMIT ? STATUS_OUT_OF_RANGE : STATUS_FAILED, scratch->refusal};
    result->remark = NULL;
    return PHYLONN_OK;
}

phylonn_status fit_clade(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                         const clade_data *clade, fit_workspace *workspace, fit_result *result)
{
    RETURN_IF_FAILED(fit_begin_batch(ctx, plan, index, clade, 1, workspace));
    return fit_in_batch(ctx, plan, index, clade, 0, workspace, result);
}
