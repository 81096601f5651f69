#include "analysis/compare/evidence.h"

#define QUICK_BUDGET 20 /* seconds, for a likelihood that nobody asked for */

static phylonn_status require_comparable(phylonn_context *ctx, const comparison_plan *plan,
                                         int64_t index)
{
    const phylonn_model *model = plan->estimates.models[index].model;
    if (plan->estimates.models[index].class_place >= 0) return PHYLONN_OK;
    /* Probabilities are comparable only between models of the same data. */
    if (model->type->needs || !model->type->rates || model->type->allowed_share == 0)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "the model %s cannot be compared with other models; fit it by itself with estimate",
            model->name);
    if (plan->options.exact) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_ARGUMENT,
        "the classifier was not trained on the model %s; compare the models with the option exact",
        model->name);
}

phylonn_status plan_comparison(phylonn_context *ctx, const phylonn_compare_options *given,
                               comparison_plan *plan)
{
    const phylonn_compare_options *o = &plan->options;
    RETURN_IF_FAILED(compare_options_import(ctx, given, &plan->options));
    const phylonn_estimator *classifier;
    RETURN_IF_FAILED(estimator_cached(ctx, MIXTURE_NAME, NULL, NULL, RECENT_NONE, &classifier));
    phylonn_estimate_options estimates;
    phylonn_estimate_options_init(&estimates, sizeof estimates);
    estimates.model = o->model ? o->model : mixture_of(classifier->head.model)->model_names.data;
    estimates.recent = o->recent;
    estimates.unit = o->unit;
    if (o->budget != 0 || !o->exact) estimates.budget = o->budget != 0 ? o->budget : QUICK_BUDGET;
    estimates.tolerance = o->tolerance;
    estimates.species = o->species;
    estimates.species_most = o->species_most;
    estimates.sampling = o->sampling;
    estimates.species_table = o->species_table;
    const plan_purpose purpose = {.checks_fit = true, .compares_likelihoods = o->exact != 0};
    RETURN_IF_FAILED(plan_estimate(ctx, &estimates, purpose, &plan->estimates));
    plan->exact_recent =
        has_plain_likelihood(&plan->estimates) ? RECENT_NONE : plan->estimates.recent;
    plan->estimates.checks.replicates = o->replicates;
    plan->estimates.checks.seed = o->seed;
    for (int64_t i = 0; i < plan->estimates.count; i++)
        RETURN_IF_FAILED(require_comparable(ctx, plan, i));
    return PHYLONN_OK;
}

void member_evidence_release(const void *shared, void *result)
{
    const comparison_plan *plan = shared;
    member_evidence *evidence = result;
    text_release(&evidence->refusal);
    mem_free(evidence->checks.models);
    for (int64_t m = 0; m < plan->estimates.count; m++) {
        text_release(&evidence->models[m].refusal);
        member_posterior_release(&evidence->models[m].posterior);
        mem_free(evidence->models[m].simulated.curves);
    }
}

/* Fits a model by a likelihood method, and records the model's first refusal. */
static phylonn_status fit_by(phylonn_context *ctx, estimate_plan plan, estimate_method method,
                             int64_t index, const tree_group_member *member, fit_workspace *fits,
                             model_evidence *model, fit_result *found)
{
    plan.method = method;
    plan.options.no_intervals = method == METHOD_MLE;
    plan.options.budget /= (double)MIN(member->group->member_count, (int64_t)MOST_CHECKED_MEMBERS);
    RETURN_IF_FAILED(fit_clade(ctx, &plan, index, &member->clade, fits, found));
    if (!found->refusal.status || model->refusal_status) return PHYLONN_OK;
    text_add(ctx, &model->refusal, found->refusal.note);
    model->refusal_status = found->refusal.status;
    return text_status(ctx, &model->refusal);
}

static phylonn_status find_posterior(phylonn_context *ctx, const comparison_plan *plan,
                                     int64_t index, const tree_group_member *member,
                                     fit_workspace *fits, member_posterior *posterior)
{
    estimate_plan own = plan->estimates;
    if (plan->options.exact && member->group->member_count == 1 &&
        own.models[index].has_exact_posterior)
        own.method = METHOD_EXACT;
    if (!plan->wants_posteriors) /* then only the checked members share the budget */
        own.options.budget *= MAX(1.0, (double)member->group->member_count / MOST_CHECKED_MEMBERS);
    return member_posterior_find(ctx, &own, index, member, fits, posterior);
}

/* Checks a model if the member is one of the checked, and finds its posterior if that is needed. A
 * report also draws trees that were simulated from the posterior. */
static phylonn_status check_member(phylonn_context *ctx, const comparison_plan *plan, int64_t index,
                                   const tree_group_member *member, fit_workspace *fits,
                                   member_evidence *out)
{
    const estimate_plan *estimates = &plan->estimates;
    const clade_data *clade = &member->clade;
    model_evidence *model = &out->models[index];
    const bool checks = is_checked_member(member) && is_checkable(estimates, clade);
    const network_guess *guess = NULL;
    if (checks)
        RETURN_IF_FAILED(
            find_checking_guess(ctx, estimates, index, clade, -1, fits, &out->checks, &guess));
    if (guess)
        RETURN_IF_FAILED(
            check_by_classifier(ctx, estimates, index, clade, guess, fits, &out->checks));
    if (!plan->wants_posteriors && (guess || !checks)) return PHYLONN_OK;
    RETURN_IF_FAILED(find_posterior(ctx, plan, index, member, fits, &model->posterior));
    if (!checks) return PHYLONN_OK;
    return check_by_simulation(ctx, estimates, index, member, &model->posterior.found, fits,
                               &model->simulated, &out->checks);
}

static phylonn_status weigh_model(phylonn_context *ctx, const comparison_plan *plan, int64_t index,
                                  const tree_group_member *member, fit_workspace *fits,
                                  member_evidence *out)
{
    const model_plan *entry = &plan->estimates.models[index];
    model_evidence *model = &out->models[index];
    model->logit = model->log_marginal = model->loglik = model->aic = NAN;
    model->refusal_status = STATUS_OK;
    model->posterior.count = model->simulated.replicates = 0;
    text_truncate(&model->posterior.refusal, 0);
    text_truncate(&model->refusal, 0);
    if (out->is_classified)
        model->logit =
            class_log_weight(&out->checks.classes, entry->class_place, plan->estimates.recent);
    RETURN_IF_FAILED(check_member(ctx, plan, index, member, fits, out));
    if (!is_checked_member(member) || !member->clade.tree) return PHYLONN_OK;
    fit_result found = model->posterior.found;
    if (!out->is_classified && entry->has_exact_posterior) {
        estimate_plan even = plan->estimates;
        even.recent = plan->exact_recent;
        if (!model->posterior.count || found.method != METHOD_EXACT || found.recent != even.recent)
            RETURN_IF_FAILED(fit_by(ctx, even, METHOD_EXACT, index, member, fits, model, &found));
        model->log_marginal = found.log_marginal;
    }
    if (!plan->options.exact) return PHYLONN_OK;
    RETURN_IF_FAILED(fit_by(ctx, plan->estimates, METHOD_MLE, index, member, fits, model, &found));
    model->loglik = found.loglik;
    model->aic = found.aic;
    return PHYLONN_OK;
}

phylonn_status find_evidence(phylonn_context *ctx, const void *shared, void *fits,
                             const tree_group_member *member, member_output *output)
{
    const comparison_plan *plan = shared;
    const estimate_plan *estimates = &plan->estimates;
    member_evidence *out = output->result;
    out->crown_age = member->clade.dated->crown_age;
    RETURN_IF_FAILED(checks_begin_batch(ctx, estimates, &member->clade, 1, fits));
    RETURN_IF_FAILED(classify_in_batch(ctx, estimates, 0, fits, &out->checks));
    out->is_classified = out->checks.classes.is_accepted && !plan->options.exact;
    text_truncate(&out->refusal, 0);
    text_add(ctx, &out->refusal, classifier_refusal(fits, 0));
    if (is_checked_member(member))
        RETURN_IF_FAILED(check_shape(ctx, estimates, &member->clade, fits, &out->checks));
    for (int64_t i = 0; i < estimates->count; i++)
        RETURN_IF_FAILED(weigh_model(ctx, plan, i, member, fits, out));
    return text_status(ctx, &out->refusal);
}

void serialize_evidence(serializer *bytes, const void *shared, void *result)
{
    const comparison_plan *plan = shared;
    member_evidence *evidence = result;
    SERIALIZE(bytes, evidence->is_classified);
    SERIALIZE(bytes, evidence->crown_age);
    serialize_checks(bytes, &plan->estimates, &evidence->checks);
    serialize_text(bytes, &evidence->refusal);
    for (int64_t m = 0; m < plan->estimates.count; m++) {
        model_evidence *model = &evidence->models[m];
        timing_check *timing = &model->simulated;
        double *numbers[] = {&model->logit, &model->log_marginal, &model->loglik, &model->aic};
        for (int i = 0; i < COUNT_OF(numbers); i++) SERIALIZE(bytes, *numbers[i]);
        SERIALIZE(bytes, model->refusal_status);
        serialize_text(bytes, &model->refusal);
        if (plan->wants_posteriors) {
            serialize_posterior(bytes, plan->estimates.models[m].model, &model->posterior);
            int64_t values = timing->replicates ? (timing->replicates + 1) * CURVE_SIZE : 0;
            SERIALIZE_ARRAY(bytes, timing->curves, values);
            timing->replicates = values ? values / CURVE_SIZE - 1 : 0;
        } else {
            SERIALIZE(bytes, model->posterior.count);
            serialize_text(bytes, &model->posterior.refusal);
        }
    }
}
