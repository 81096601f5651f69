#include "analysis/compare/evidence.h"

enum { CHECK_DRAWS = 2048 };
#define QUICK_BUDGET 20 /* seconds, for a likelihood that nobody asked for */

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
    RETURN_IF_FAILED(compare_options_import(ctx, given, &plan->options));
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

void member_evidence_release(const void *shared, void *result)
{
    const comparison_plan *plan = shared;
    member_evidence *evidence = result;
    text_release(&evidence->refusal);
    for (int64_t m = 0; m < plan->estimates.count; m++) {
        text_release(&evidence->models[m].refusal);
        member_posterior_release(&evidence->models[m].posterior);
        mem_free(evidence->models[m].timing.curves);
    }
}

void evidence_scratch_release(void *space)
{
    evidence_scratch *own = space;
    fit_workspace_release(&own->fits);
    inference_scratch_release(&own->classifying);
    text_release(&own->guess.refusal);
    timing_scratch_release(&own->timing);
}

static phylonn_status classify(phylonn_context *ctx, const comparison_plan *plan,
                               const clade_data *clade, evidence_scratch *scratch,
                               member_evidence *out)
{
    network_guess *guess = &scratch->guess;
    RETURN_IF_FAILED(
        infer_clades(ctx, plan->classifier, clade, 1, 0, &scratch->classifying, guess));
    out->is_classified = !guess->refusal.length;
    text_add(ctx, &out->refusal, text_string(&guess->refusal));
    return text_status(ctx, &out->refusal);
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
                                     bool checks_timing, fit_workspace *fits,
                                     member_posterior *posterior)
{
    estimate_plan own = plan->estimates;
    if (plan->options.exact && member->group->member_count == 1 &&
        own.models[index].has_exact_posterior)
        own.method = METHOD_EXACT;
    if (!plan->wants_posteriors) /* then only the checked members share the budget */
        own.options.budget *= MAX(1.0, (double)member->group->member_count / MOST_CHECKED_MEMBERS);
    return member_posterior_find(ctx, &own, index, member, checks_timing ? CHECK_DRAWS : 0, fits,
                                 posterior);
}

static phylonn_status weigh_model(phylonn_context *ctx, const comparison_plan *plan, int64_t index,
                                  const tree_group_member *member, evidence_scratch *scratch,
                                  member_evidence *out)
{
    const phylonn_compare_options *options = &plan->options;
    const model_plan *entry = &plan->estimates.models[index];
    model_evidence *model = &out->models[index];
    model->logit = model->log_marginal = model->loglik = model->aic = NAN;
    model->timing = (timing_check){.p = NAN, .shape_p = NAN, .curves = model->timing.curves};
    model->refusal_status = STATUS_OK;
    model->posterior.count = 0;
    text_truncate(&model->refusal, 0);
    const int place = mixture_class_named(plan->classifier->head.model, entry->model->name);
    if (out->is_classified && place >= 0) model->logit = scratch->guess.outputs[place];
    const bool checks = out->is_checked && options->replicates;
    if (checks || plan->wants_posteriors)
        RETURN_IF_FAILED(
            find_posterior(ctx, plan, index, member, checks, &scratch->fits, &model->posterior));
    if (!out->is_checked || !member->clade.tree) return PHYLONN_OK;
    fit_result found = model->posterior.found;
    if (!out->is_classified && entry->has_exact_posterior) {
        if (!model->posterior.count || found.method != METHOD_EXACT)
            RETURN_IF_FAILED(fit_by(ctx, plan->estimates, METHOD_EXACT, index, member,
                                    &scratch->fits, model, &found));
        model->log_marginal = found.log_marginal;
    }
    if (options->exact) {
        RETURN_IF_FAILED(
            fit_by(ctx, plan->estimates, METHOD_MLE, index, member, &scratch->fits, model, &found));
        model->loglik = found.loglik;
        model->aic = found.aic;
    }
    /* The random stream depends only on the clade's size and the member's place in its group, so
     * that no other tree or model changes the result. */
    const uint64_t size_key =
        (uint64_t)(member->clade.species * 100003 + member->clade.dated->tips);
    const timing_request request = {.plan = entry,
                                    .clade = &member->clade,
                                    .posterior = &model->posterior,
                                    .shape_statistic = out->shape.statistic,
                                    .replicates = options->replicates,
                                    .seed = options->seed,
                                    .stream = size_key << 16 | (uint16_t)member->index};
    return check_timing(ctx, &request, &scratch->timing, &model->timing);
}

/* The checked members are spaced evenly through the group, starting with the first. Think of the
 * group as cut into MOST_CHECKED_MEMBERS equal stretches: the first member of each is checked. */
static bool is_checked(const tree_group_member *member)
{
    if (member->index == 0) return true;
    const int64_t count = member->group->member_count;
    const int64_t stretch = member->index * MOST_CHECKED_MEMBERS / count;
    const int64_t previous_stretch = (member->index - 1) * MOST_CHECKED_MEMBERS / count;
    return stretch != previous_stretch;
}

phylonn_status find_evidence(phylonn_context *ctx, const void *shared, void *space,
                             const tree_group_member *member, member_output *output)
{
    const comparison_plan *plan = shared;
    const phylonn_compare_options *options = &plan->options;
    evidence_scratch *scratch = space;
    member_evidence *out = output->result;
    out->crown_age = member->clade.dated->crown_age;
    out->is_checked = is_checked(member);
    out->is_classified = false;
    out->shape = (shape_check){.p = NAN, .statistic = NAN};
    text_truncate(&out->refusal, 0);
    if (member->clade.tree && !options->exact)
        RETURN_IF_FAILED(classify(ctx, plan, &member->clade, scratch, out));
    if (member->clade.tree && out->is_checked && options->replicates)
        RETURN_IF_FAILED(check_shape(ctx, member->clade.tree, member->clade.dated,
                                     shape_replicates(options), options->seed,
                                     &scratch->timing.shape, &out->shape));
    for (int64_t i = 0; i < plan->estimates.count; i++)
        RETURN_IF_FAILED(weigh_model(ctx, plan, i, member, scratch, out));
    return PHYLONN_OK;
}

void serialize_evidence(serializer *bytes, const void *shared, void *result)
{
    const comparison_plan *plan = shared;
    member_evidence *evidence = result;
    SERIALIZE(bytes, evidence->is_checked);
    SERIALIZE(bytes, evidence->is_classified);
    SERIALIZE(bytes, evidence->shape);
    SERIALIZE(bytes, evidence->crown_age);
    serialize_text(bytes, &evidence->refusal);
    for (int64_t m = 0; m < plan->estimates.count; m++) {
        model_evidence *model = &evidence->models[m];
        timing_check *timing = &model->timing;
        double *numbers[] = {&model->logit, &model->log_marginal, &model->loglik,
                             &model->aic,   &timing->p,           &timing->shape_p};
        for (int i = 0; i < COUNT_OF(numbers); i++) SERIALIZE(bytes, *numbers[i]);
        SERIALIZE(bytes, model->refusal_status);
        serialize_text(bytes, &model->refusal);
        SERIALIZE(bytes, timing->cause);
        serializer_require(bytes, timing->cause >= 0 && timing->cause < CAUSE_COUNT);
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
