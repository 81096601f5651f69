#include "analysis/estimate/fit_workspace.h"

void analyst_release(analyst *worker)
{
    for (int i = 0; i < MAX_ANALYSES; i++) inference_scratch_release(&worker->workspaces[i]);
    text_release(&worker->guess.refusal);
    answer_scratch_release(&worker->answers);
}

phylonn_status analyst_answer(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                              const clade *subject, analyst *worker, answer *out)
{
    const analysis *one = &plan->analyses[index];
    inference_scratch *workspace = &worker->workspaces[index];
    worker->draws = NULL;
    if (one->network && subject->tree)
        RETURN_IF_FAILED(infer_clades(ctx, one->network, subject, 1, plan->options.level, workspace,
                                      &worker->guess));
    RETURN_IF_FAILED(answer_clade(ctx, plan, one, subject, one->network ? &worker->guess : NULL,
                                  &worker->answers, out));
    if (out->refusal.status) return PHYLONN_OK;
    if (out->method == METHOD_EXACT) worker->draws = &worker->answers.exact.summarised;
    if (out->method == METHOD_NN && one->network && one->network->design.has_posterior)
        worker->draws = &workspace->draws;
    return PHYLONN_OK;
}
