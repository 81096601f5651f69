#include "analysis/compare/evidence.h"

#include "core/memory.h"
#include "core/options.h"

enum { CHECK_DRAWS = 2048 };
#define QUICK_BUDGET 20 /* seconds, for a likelihood that nobody asked for */

static const phylonn_compare_options defaults = {
    .replicates = 199, .seed = 1, .tolerance = DEFAULT_TOLERANCE};

void phylonn_compare_options_init(phylonn_compare_options *options, size_t size)
{
    options_init(options, size, &defaults, sizeof defaults);
}

static phylonn_status check_model(phylonn_context *ctx, const comparison_plan *plan,
                                  const phylonn_model *model)
{
    if (mixture_class_named(plan->classifier->head.model, model->name) >= 0) return PHYLONN_OK;
    /* Probabilities are comparable only between models of the same data. */
    if (model->type->needs || !model->type->rates || model->type->allowed_share == 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s cannot be compared with other models",
                        model->name);
    if (plan->options.exact) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the classifier does not know %s; ask for the exact comparison", model->name);
}

phylonn_status plan_comparison(phylonn_context *ctx, const phylonn_compare_options *given,
                               comparison_plan *plan)
{
    const phylonn_compare_options *o = &plan->options;
    RETURN_IF_FAILED(options_import(ctx, &plan->options, given, &defaults, sizeof defaults));
    RETURN_IF_FAILED(options_require_between(ctx, "pool", (double)o->pool, -1, 1));
    if (o->replicates)
        RETURN_IF_FAILED(
            options_require_between(ctx, "replicates", (double)o->replicates, 19, 9999));
    RETURN_IF_FAILED(estimator_cached(ctx, MIXTURE_NAME, NULL, NULL, &plan->classifier));
    phylonn_estimate_options estimates;
    phylonn_estimate_options_init(&estimates, sizeof estimates);
    estimates.model = o->model ? o->model : mixture_of(plan->classifier->head.model)->names.data;
    if (o->budget != 0 || !o->exact) estimates.budget = o->budget != 0 ? o->budget : QUICK_BUDGET;
    estimates.tolerance = o->tolerance;
    estimates.species = o->species;
    estimates.species_most = o->species_most;
    estimates.sampling = o->sampling;
    estimates.species_table = o->species_table;
    RETURN_IF_FAILED(plan_estimate(ctx, &estimates, false, &plan->estimates));
    for (int64_t i = 0; i < plan->estimates.count; i++)
        RETURN_IF_FAILED(check_model(ctx, plan, plan->estimates.models[i].model));
    return PHYLONN_OK;
}

void case_evidence_release(void *evidence)
{
    case_evidence *own = evidence;
    text_release(&own->refusal);
    for (model_evidence *one = own->models; one < own->models + MAX_ANALYSES; one++) {
        text_release(&one->refusal_text);
        case_posterior_release(&one->posterior);
        mem_free(one->timing.curves);
    }
}

void evidence_scratch_release(void *scratch)
{
    evidence_scratch *own = scratch;
    fit_workspace_release(&own->worker);
    inference_scratch_release(&own->classifying);
    text_release(&own->guess.refusal);
    timing_scratch_release(&own->timing);
}

static phylonn_status classify(phylonn_context *ctx, const comparison_plan *plan,
                               const clade_data *one, evidence_scratch *scratch, case_evidence *out)
{
    network_guess *guess = &scratch->guess;
    RETURN_IF_FAILED(infer_clades(ctx, plan->classifier, one, 1, 0, &scratch->classifying, guess));
    out->is_classified = !guess->refusal.length;
    text_add(ctx, &out->refusal, text_string(&guess->refusal));
    for (int64_t i = 0; out->is_classified && i < plan->estimates.count; i++) {
        const int place = mixture_class_named(plan->classifier->head.model,
                                              plan->estimates.models[i].model->name);
        if (place >= 0) out->models[i].logit = guess->outputs[place];
    }
    return text_status(ctx, &out->refusal);
}

/* Keep the first refusal. */
static phylonn_status answer_by(phylonn_context *ctx, estimate_plan plan, estimate_method method,
                                int64_t index, const one_case *c, fit_workspace *worker,
                                model_evidence *model, fit_result *found)
{
    plan.method = method;
    plan.options.no_intervals = method == METHOD_MLE;
    plan.options.budget /= (double)MIN(c->of->cases, (int64_t)MOST_CHECKED_CASES);
    RETURN_IF_FAILED(fit_clade(ctx, &plan, index, &c->one, worker, found));
    if (!found->refusal.status || model->refusal.status) return PHYLONN_OK;
    text_add(ctx, &model->refusal_text, found->refusal.note);
    model->refusal = (status_note){found->refusal.status, text_string(&model->refusal_text)};
    return text_status(ctx, &model->refusal_text);
}

static phylonn_status find_posterior(phylonn_context *ctx, const comparison_plan *plan,
                                     int64_t index, const one_case *c, bool is_checked,
                                     fit_workspace *worker, case_posterior *posterior)
{
    estimate_plan own = plan->estimates;
    if (plan->options.exact && c->of->cases == 1 && own.models[index].has_exact_posterior)
        own.method = METHOD_EXACT;
    if (!plan->wants_posteriors) /* then fewer share it */
        own.options.budget *= MAX(1.0, (double)c->of->cases / MOST_CHECKED_CASES);
    return case_posterior_find(ctx, &own, index, c, is_checked ? CHECK_DRAWS : 0, worker,
                               posterior);
}

static phylonn_status weigh_model(phylonn_context *ctx, const comparison_plan *plan, int64_t index,
                                  const one_case *c, evidence_scratch *scratch, case_evidence *out)
{
    const phylonn_compare_options *options = &plan->options;
    const model_plan *one = &plan->estimates.models[index];
    model_evidence *model = &out->models[index];
    const bool checks = out->is_checked && options->replicates;
    if (checks || plan->wants_posteriors)
        RETURN_IF_FAILED(
            find_posterior(ctx, plan, index, c, checks, &scratch->worker, &model->posterior));
    if (!out->is_checked || !c->one.tree) return PHYLONN_OK;
    fit_result found = model->posterior.found;
    if (!out->is_classified && one->has_exact_posterior) {
        if (!model->posterior.count || found.method != METHOD_EXACT)
            RETURN_IF_FAILED(answer_by(ctx, plan->estimates, METHOD_EXACT, index, c,
                                       &scratch->worker, model, &found));
        model->log_marginal = found.log_marginal;
    }
    if (options->exact) {
        RETURN_IF_FAILED(
            answer_by(ctx, plan->estimates, METHOD_MLE, index, c, &scratch->worker, model, &found));
        model->loglik = found.loglik;
        model->aic = found.aic;
    }
    /* A stream of its own, so that no other tree or model changes the result. */
    uint64_t stream = (uint64_t)(c->one.species * 100003 + c->one.dated->tips) << 16 |
                      (uint64_t)c->index % (1 << 16);
    timing_request request = {
        one,           &c->one, &model->posterior, out->shape.statistic, options->replicates,
        options->seed, stream};
    return check_timing(ctx, &request, &scratch->timing, &model->timing);
}

phylonn_status gather_evidence(phylonn_context *ctx, const comparison_plan *plan, const one_case *c,
                               evidence_scratch *scratch, case_evidence *out)
{
    const phylonn_compare_options *options = &plan->options;
    out->is_checked = c->index * MOST_CHECKED_CASES % c->of->cases < MOST_CHECKED_CASES;
    out->is_classified = false;
    out->shape = (shape_check){.p = NAN, .statistic = NAN};
    text_truncate(&out->refusal, 0);
    for (model_evidence *model = out->models; model < out->models + MAX_ANALYSES; model++) {
        model->logit = model->log_marginal = model->loglik = model->aic = NAN;
        model->timing = (timing_check){.p = NAN, .shape_p = NAN, .curves = model->timing.curves};
        model->refusal.status = STATUS_OK;
        model->posterior.count = 0;
        text_truncate(&model->refusal_text, 0);
    }
    if (c->one.tree && !options->exact)
        RETURN_IF_FAILED(classify(ctx, plan, &c->one, scratch, out));
    if (c->one.tree && out->is_checked && options->replicates)
        RETURN_IF_FAILED(check_shape(ctx, c->one.tree, c->one.dated, shape_replicates(options),
                                     options->seed, &scratch->timing.shape, &out->shape));
    for (int64_t i = 0; i < plan->estimates.count; i++)
        RETURN_IF_FAILED(weigh_model(ctx, plan, i, c, scratch, out));
    return PHYLONN_OK;
}
