#include "analysis/compare/assessment.h"

#include <stdio.h>

/* Keeps a reason, unless an earlier member gave one. */
static void keep_first(char first[MESSAGE_SIZE], const char *reason)
{
    if (!*first && *reason) (void)snprintf(first, MESSAGE_SIZE, "%s", reason);
}

static void begin(assessment *whole, const tree_group_member *member)
{
    whole->group = member->group;
    memset(whole->weighed, 0, sizeof whole->weighed);
    *whole->declined = '\0';
    text_truncate(&whole->remarks, 0);
    text_truncate(&whole->shift_names, 0);
    for (int64_t i = 0; i < whole->count; i++) {
        whole->models[i].tally = (model_tally){0};
        text_truncate(&whole->models[i].note, 0);
        whole->models[i].replicates = 0;
    }
}

/* Returns the logarithm of a model's weight, or NaN if it has none. A marginal likelihood is
 * divided by the share of its prior that gives allowed trees, since the classifier's models are
 * equally likely among those trees. */
static double log_weight(const model_plan *plan, const model_evidence *found, int source)
{
    if (source == BY_LIKELIHOOD) return found->log_marginal - log(plan->model->type->allowed_share);
    if (source == BY_NETWORK_IF_EXACT && !plan->has_exact_posterior) return NAN;
    return found->logit;
}

static void add_probabilities(assessment *whole, const member_evidence *evidence, int source)
{
    const model_plan *plans = whole->plan->estimates.models;
    double top = -INFINITY, sum = 0;
    for (int64_t i = 0; i < whole->count; i++)
        top = fmax(top, log_weight(&plans[i], &evidence->models[i], source));
    for (int64_t i = 0; i < whole->count; i++) {
        const double logarithm = log_weight(&plans[i], &evidence->models[i], source);
        if (!isnan(logarithm)) sum += exp(logarithm - top);
    }
    for (int64_t i = 0; i < whole->count; i++)
        whole->models[i].tally.probability[source] +=
            exp(log_weight(&plans[i], &evidence->models[i], source) - top) / sum;
    whole->weighed[source]++;
}

static phylonn_status add_measures(phylonn_context *ctx, assessment *whole,
                                   const member_evidence *evidence, int64_t index)
{
    const model_evidence *found = &evidence->models[index];
    model_assessment *model = &whole->models[index];
    model_tally *tally = &whole->models[index].tally;
    const double measures[MEASURE_COUNT] = {found->log_marginal, found->loglik, found->aic};
    for (int m = 0; m < MEASURE_COUNT; m++)
        tally->measures[m][whole->checks.checked - 1] = measures[m];
    if (!tally->refusal_status) tally->refusal_status = found->refusal_status;
    keep_first(tally->refusal, text_string(&found->refusal));
    if (whole->plan->options.replicates && isnan(evidence->checks.models[index].timing_p))
        keep_first(tally->unchecked, found->posterior.count
                                         ? "the model almost never produces a clade of this size"
                                         : text_string(&found->posterior.refusal));
    if (!whole->plan->wants_posteriors) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, model->predicted,
                                 (model->replicates + found->simulated.replicates) * CURVE_AGES));
    for (int64_t r = 1; r <= found->simulated.replicates; r++, model->replicates++)
        for (int point = 0; point < CURVE_AGES; point++)
            model->predicted[model->replicates * CURVE_AGES + point] =
                found->simulated.curves[r * CURVE_SIZE + point] * evidence->crown_age;
    return PHYLONN_OK;
}

/* Sets the models' probabilities, and the best model. With `uses_exact`, the declined members that
 * got exact probabilities stand for all the declined members. */
static void find_probabilities(assessment *whole, int64_t declined, bool uses_exact)
{
    double sum = 0;
    int64_t known = 0;
    for (model_assessment *model = whole->models; model < whole->models + whole->count; model++) {
        const double *sums = model->tally.probability;
        model->probability = sums[BY_NETWORK];
        if (uses_exact)
            model->probability =
                sums[BY_NETWORK_IF_EXACT] +
                sums[BY_LIKELIHOOD] * (double)declined / (double)whole->weighed[BY_LIKELIHOOD];
        known += !isnan(model->probability);
        sum += fmax(0, model->probability);
    }
    /* A model that is left without rivals has won nothing. */
    if (known == 1 && whole->count > 1) sum = NAN;
    whole->best = -1;
    double highest = 0;
    for (int64_t i = 0; i < whole->count; i++) {
        whole->models[i].probability /= sum;
        if (!(whole->models[i].probability > highest)) continue;
        highest = whole->models[i].probability;
        whole->best = i;
    }
}

/* Declined members are not missing at random, so they are left out only if they are few. */
static void settle_probabilities(phylonn_context *ctx, assessment *whole)
{
    const long long members = whole->group->member_count;
    const long long declined = members - whole->weighed[BY_NETWORK];
    const bool uses_exact = is_over_5_percent(declined, members) && whole->weighed[BY_LIKELIHOOD];
    const bool is_usable = whole->group->clade.tree, wants_exact = whole->plan->options.exact;
    whole->method = uses_exact && (is_usable || wants_exact) ? METHOD_EXACT : METHOD_NN;
    find_probabilities(whole, declined, uses_exact);
    if (declined && is_usable && !wants_exact) {
        const char *if_exact = declined < members ? "their probabilities were computed exactly"
                                                  : "the probabilities were computed exactly";
        text_add(ctx, &whole->remarks, "the classifier could not be used ");
        if (declined < members)
            text_printf(ctx, &whole->remarks,
                        "for %lld of the %lld pooled trees or species counts ", declined, members);
        text_printf(ctx, &whole->remarks, "(%s), so %s", whole->declined,
                    uses_exact ? if_exact : "they were left out");
    }
    if (whole->best < 0) return;
    bool has_refusal = false;
    for (const model_assessment *model = whole->models; model < whole->models + whole->count;
         model++)
        has_refusal |= isnan(model->probability) && model->tally.refusal_status;
    if (has_refusal)
        text_add_remark(
            ctx, &whole->remarks,
            "some models have no probability, so the probabilities compare only the other models");
    if (whole->models[whole->best].probability < DISTINGUISHED_AT)
        text_add_remark(
            ctx, &whole->remarks,
            "no model reaches a probability of 0.9, so this tree cannot tell the models apart");
    if (uses_exact && whole->plan->exact_recent != whole->plan->estimates.recent)
        text_add_remark(
            ctx, &whole->remarks,
            "the exact probabilities make no allowance for missing or extra recent splits");
}

static void settle_model(phylonn_context *ctx, assessment *whole, int64_t index)
{
    model_assessment *model = &whole->models[index];
    const model_tally *tally = &whole->models[index].tally;
    const status_note objection = whole->answer.models[index].objection;
    text_buffer *note = &model->note;
    for (int m = 0; m < MEASURE_COUNT; m++)
        model->measures[m] = median_of_known(tally->measures[m], whole->checks.checked);
    if (whole->weighed[BY_NETWORK]) model->measures[LOG_MARGINAL] = NAN;
    model->checks = &whole->checks.found.models[index];
    model->status = isnan(model->checks->timing_p) ? STATUS_UNCHECKED : STATUS_OK;
    if (objection.status) model->status = objection.status;
    if (!whole->group->clade.tree) {
        model->status = STATUS_FAILED;
        return;
    }
    if (whole->method == METHOD_EXACT) {
        if (tally->refusal_status && isnan(model->probability))
            model->status = tally->refusal_status;
        text_add(ctx, note, tally->refusal);
        if (!model->plan->has_exact_posterior)
            text_add_remark(ctx, note,
                            "this model has no exact probability, because its marginal likelihood "
                            "cannot be computed");
    }
    text_add_remark(ctx, note, objection.note);
    if (isnan(model->checks->timing_p) && *tally->unchecked && !*tally->refusal) {
        text_add_remark(ctx, note, "the timing of the splits could not be checked: ");
        text_add(ctx, note, tally->unchecked);
    }
}

static void settle_shape(phylonn_context *ctx, assessment *whole)
{
    const clade_data *clade = &whole->group->clade;
    whole->shift = whole->checks.found.shape;
    if (isnan(whole->shift.p) && is_checkable(&whole->plan->estimates, clade))
        text_add_remark(
            ctx, &whole->remarks,
            "the shape of the tree was not checked, because only the branching times were given");
    if (!(whole->shift.p <= REJECTED_AT)) whole->shift.tips = 0;
    if (!whole->shift.tips) return;
    const char *names[2];
    const int count = subclade_names(whole->group->tree, &whole->shift, names);
    for (int i = 0; i < count; i++) name_list_add(ctx, &whole->shift_names, names[i]);
}

static phylonn_status finish(phylonn_context *ctx, assessment *whole)
{
    settle_probabilities(ctx, whole);
    const comparison_plan *plan = whole->plan;
    RETURN_IF_FAILED(
        answer_begin(ctx, &plan->estimates, whole->group, &whole->checks.found, &whole->answer));
    for (int64_t i = 0; i < whole->count; i++)
        answer_add(&whole->answer, i, whole->models[i].probability,
                   plan->wants_posteriors ? &whole->models[i].pool.found : NULL);
    answer_judge(&whole->answer);
    RETURN_IF_FAILED(write_verdict(ctx, &whole->answer));
    for (int64_t i = 0; i < whole->count; i++) {
        settle_model(ctx, whole, i);
        RETURN_IF_FAILED(text_status(ctx, &whole->models[i].note));
    }
    settle_shape(ctx, whole);
    RETURN_IF_FAILED(text_status(ctx, &whole->shift_names));
    return text_status(ctx, &whole->remarks);
}

phylonn_status assessment_add(phylonn_context *ctx, const tree_group_member *member,
                              const member_evidence *evidence, assessment *whole)
{
    const comparison_plan *plan = whole->plan;
    if (member->index == 0) begin(whole, member);
    RETURN_IF_FAILED(
        check_tally_add(ctx, &plan->estimates, member, &evidence->checks, &whole->checks));
    if (evidence->is_classified) {
        add_probabilities(whole, evidence, BY_NETWORK);
        add_probabilities(whole, evidence, BY_NETWORK_IF_EXACT);
    } else if (is_checked_member(member)) {
        add_probabilities(whole, evidence, BY_LIKELIHOOD);
    }
    keep_first(whole->declined, text_string(&evidence->refusal));
    for (int64_t i = 0; i < whole->count; i++) {
        model_assessment *model = &whole->models[i];
        if (plan->wants_posteriors)
            RETURN_IF_FAILED(pooled_add(ctx, model->plan, member, &evidence->models[i].posterior,
                                        plan->estimates.options.level, &model->pool));
        if (is_checked_member(member)) RETURN_IF_FAILED(add_measures(ctx, whole, evidence, i));
    }
    return is_last_member(member) ? finish(ctx, whole) : PHYLONN_OK;
}

static bool has_fitting_model(const assessment *whole)
{
    for (const model_assessment *model = whole->models; model < whole->models + whole->count;
         model++)
        if (model->status == STATUS_OK && !model->plan->model->type->mimics_missing_splits)
            return true;
    return false;
}

bool is_every_model_rejected(const assessment *whole)
{
    for (int64_t i = 0; i < whole->count; i++)
        if (whole->models[i].status == STATUS_INADEQUATE) return !has_fitting_model(whole);
    return false;
}

phylonn_status assessment_open(phylonn_context *ctx, const comparison_plan *plan, assessment *whole)
{
    whole->plan = plan;
    whole->models = mem_zeroed(ctx, plan->estimates.count, sizeof *whole->models);
    if (!whole->models) return PHYLONN_ERR_MEMORY;
    whole->count = plan->estimates.count;
    for (int64_t i = 0; i < whole->count; i++) whole->models[i].plan = &plan->estimates.models[i];
    return PHYLONN_OK;
}

void assessment_release(assessment *whole)
{
    for (int64_t i = 0; i < whole->count; i++) {
        text_release(&whole->models[i].note);
        pooled_release(&whole->models[i].pool);
        mem_free(whole->models[i].predicted);
    }
    mem_free(whole->models);
    text_release(&whole->remarks);
    text_release(&whole->shift_names);
    answer_release(&whole->answer);
    check_tally_release(&whole->checks);
}
