#include "analysis/compare/assessment.h"

#include <stdio.h>

/* Keeps a reason, unless an earlier member gave one. */
static void keep_first(char first[MESSAGE_SIZE], const char *reason)
{
    if (!*first && *reason) (void)snprintf(first, MESSAGE_SIZE, "%s", reason);
}

static void begin(assessment *whole, const tree_group_member *member, const member_evidence *first)
{
    whole->group = member->group;
    whole->shift = first->shape;
    memset(whole->weighed, 0, sizeof whole->weighed);
    whole->checked = 0;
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

static phylonn_status add_checks(phylonn_context *ctx, assessment *whole,
                                 const member_evidence *evidence, int64_t index)
{
    const model_evidence *found = &evidence->models[index];
    model_assessment *model = &whole->models[index];
    model_tally *tally = &whole->models[index].tally;
    const double measures[MEASURE_COUNT] = {
        found->timing.p,
        model->plan->model->type->shape_informs ? found->timing.shape_p : evidence->shape.p,
        found->log_marginal, found->loglik, found->aic};
    for (int m = 0; m < MEASURE_COUNT; m++) tally->measures[m][whole->checked] = measures[m];
    tally->causes[whole->checked] = found->timing.cause;
    if (!tally->refusal_status) tally->refusal_status = found->refusal_status;
    keep_first(tally->refusal, text_string(&found->refusal));
    if (whole->plan->options.replicates && isnan(found->timing.p))
        keep_first(tally->unchecked, found->posterior.count
                                         ? "the model hardly ever gives a clade of this size"
                                         : text_string(&found->posterior.refusal));
    if (!whole->plan->wants_posteriors) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, model->predicted,
                                 (model->replicates + found->timing.replicates) * CURVE_AGES));
    for (int64_t r = 1; r <= found->timing.replicates; r++, model->replicates++)
        for (int point = 0; point < CURVE_AGES; point++)
            model->predicted[model->replicates * CURVE_AGES + point] =
                found->timing.curves[r * CURVE_SIZE + point] * evidence->crown_age;
    return PHYLONN_OK;
}

/* Returns the place of a median of the values that are not NaN, or -1 unless most are not. */
static int64_t median_place(const double *values, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        int64_t known = 0, below = 0;
        for (int64_t j = 0; j < count; j++) {
            known += !isnan(values[j]);
            below += values[j] < values[i] || (values[j] == values[i] && j < i);
        }
        if (!isnan(values[i]) && 2 * known > count && below == known / 2) return i;
    }
    return -1;
}

static double median_of(const double *values, int64_t count)
{
    int64_t place = median_place(values, count);
    return place < 0 ? (double)NAN : values[place];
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
        const char *if_exact = declined < members ? "theirs are exact" : "these are exact";
        text_add(ctx, &whole->remarks, "the classifier declined ");
        if (declined < members)
            text_printf(ctx, &whole->remarks, "%lld of the %lld pooled ", declined, members);
        text_printf(ctx, &whole->remarks, "(%s), so %s", whole->declined,
                    uses_exact ? if_exact : "those are left out");
    }
    if (whole->best < 0) return;
    bool has_refusal = false;
    for (const model_assessment *model = whole->models; model < whole->models + whole->count;
         model++)
        has_refusal |= isnan(model->probability) && model->tally.refusal_status;
    if (has_refusal)
        text_add_remark(ctx, &whole->remarks,
                        "the probabilities are only among the models that have one");
    if (whole->models[whole->best].probability < DISTINGUISHED_AT)
        text_add_remark(ctx, &whole->remarks,
                        "no model reaches a probability of 0.9, so this tree does not distinguish "
                        "them");
}

static void settle_model(phylonn_context *ctx, assessment *whole, int64_t index)
{
    model_assessment *model = &whole->models[index];
    const model_tally *tally = &whole->models[index].tally;
    text_buffer *note = &model->note;
    for (int m = 0; m < MEASURE_COUNT; m++)
        model->measures[m] = median_of(tally->measures[m], whole->checked);
    if (whole->weighed[BY_NETWORK]) model->measures[LOG_MARGINAL] = NAN;
    bool is_rejected = model->measures[TIMING_P] <= REJECTED_AT;
    model->status = isnan(model->measures[TIMING_P]) ? STATUS_UNCHECKED : STATUS_OK;
    if (is_rejected || model->measures[SHAPE_P] <= REJECTED_AT) model->status = STATUS_INADEQUATE;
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
                            "it has no marginal likelihood, and so no exact probability");
    }
    if (is_rejected) {
        text_add_remark(ctx, note, "the timing does not fit: ");
        const int64_t median = median_place(tally->measures[TIMING_P], whole->checked);
        text_add(ctx, note, timing_causes[tally->causes[median]]);
    } else if (isnan(model->measures[TIMING_P]) && *tally->unchecked && !*tally->refusal) {
        text_add_remark(ctx, note, "the timing could not be checked: ");
        text_add(ctx, note, tally->unchecked);
    }
}

static void settle_shape(phylonn_context *ctx, assessment *whole)
{
    shape_check *shift = &whole->shift;
    text_buffer *remarks = &whole->remarks;
    shift->p = median_of(whole->shape_p, whole->checked);
    if (isnan(shift->p) && whole->group->clade.tree && whole->plan->options.replicates)
        text_add_remark(ctx, remarks,
                        "the shape is not checked, as the order of the splits is unknown: it needs "
                        "a tree with lengths on 90% of its inner branches");
    if (!(shift->p <= REJECTED_AT)) shift->tips = 0;
    if (!shift->tips) return;
    const char *names[] = {phylonn_tree_label(whole->group->tree, shift->named_tips[0]),
                           phylonn_tree_label(whole->group->tree, shift->named_tips[1])};
    const int name_count = shift->named_tips[1] < 0 ? 1 : 2;
    const bool has_names = *names[0] && *names[name_count - 1] && strcmp(names[0], names[1]) != 0;
    for (int i = 0; has_names && i < name_count; i++)
        name_list_add(ctx, &whole->shift_names, names[i]);
    text_add_remark(ctx, remarks, "the shape does not fit lineages that are all alike: ");
    if (shift->tips == 1) {
        text_printf(ctx, remarks, "%.200s has not split for too long",
                    has_names ? names[0] : "one tip");
        return;
    }
    text_printf(ctx, remarks, "the %lld tips ", (long long)shift->tips);
    if (has_names)
        text_printf(ctx, remarks, "from the common ancestor of %.200s and %.200s ", names[0],
                    names[1]);
    else
        text_add(ctx, remarks, "of one subclade ");
    if (isinf(shift->ratio))
        text_add(ctx, remarks, "took every later split");
    else
        text_printf(ctx, remarks, "split at %.*f times the rate of the rest",
                    shift->ratio < 1 ? 2 : 1, shift->ratio);
}

static phylonn_status finish(phylonn_context *ctx, assessment *whole)
{
    settle_probabilities(ctx, whole);
    int64_t rejected = 0, checked = 0;
    for (int64_t i = 0; i < whole->count; i++) {
        settle_model(ctx, whole, i);
        RETURN_IF_FAILED(text_status(ctx, &whole->models[i].note));
        rejected += whole->models[i].measures[TIMING_P] <= REJECTED_AT;
        checked += !isnan(whole->models[i].measures[TIMING_P]);
    }
    if (rejected && rejected == checked && whole->count > 1)
        text_add_remark(ctx, &whole->remarks,
                        checked == whole->count
                            ? "none of these models fits the branching times"
                            : "none of the models that could be checked fits the branching times");
    settle_shape(ctx, whole);
    RETURN_IF_FAILED(text_status(ctx, &whole->shift_names));
    return text_status(ctx, &whole->remarks);
}

phylonn_status assessment_add(phylonn_context *ctx, const tree_group_member *member,
                              const member_evidence *evidence, assessment *whole)
{
    const comparison_plan *plan = whole->plan;
    if (member->index == 0) begin(whole, member, evidence);
    if (evidence->is_classified) {
        add_probabilities(whole, evidence, BY_NETWORK);
        add_probabilities(whole, evidence, BY_NETWORK_IF_EXACT);
    } else if (evidence->is_checked) {
        add_probabilities(whole, evidence, BY_LIKELIHOOD);
    }
    keep_first(whole->declined, text_string(&evidence->refusal));
    for (int64_t i = 0; i < whole->count; i++) {
        model_assessment *model = &whole->models[i];
        if (plan->wants_posteriors)
            RETURN_IF_FAILED(pooled_add(ctx, model->plan, member, &evidence->models[i].posterior,
                                        plan->estimates.options.level, &model->pool));
        if (evidence->is_checked) RETURN_IF_FAILED(add_checks(ctx, whole, evidence, i));
    }
    if (evidence->is_checked) whole->shape_p[whole->checked++] = evidence->shape.p;
    return is_last_member(member) ? finish(ctx, whole) : PHYLONN_OK;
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
}
