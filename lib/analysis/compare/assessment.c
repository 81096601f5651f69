#include "analysis/compare/assessment.h"

#include "core/memory.h"
#include "math/numeric.h"
#include "tree/prune.h"

/* The second is the classifier's answer among the models that the likelihood could weigh too. */
enum { BY_NETWORK, BY_NETWORK_IF_EXACT, BY_LIKELIHOOD, WAYS };

typedef struct model_tally {
    double probability[WAYS]; /* NaN once a case lacks it */
    double figures[CASE_FIGURES][MOST_CHECKED_CASES];
    const char *causes[MOST_CHECKED_CASES];
    row_status refusal_status;
    text_buffer refusal, unchecked;
} model_tally;

typedef struct assessor {
    assessment whole;
    assessment_sink sink;
    void *user;
    model_tally tallies[MAX_ANALYSES];
    int64_t weighed[WAYS], checked;
    double shape_p[MOST_CHECKED_CASES];
    text_buffer declined;
} assessor;

static void begin(assessor *a, const one_case *c, const case_evidence *first)
{
    a->whole.of = c->of;
    a->whole.shift = first->shape;
    memset(a->weighed, 0, sizeof a->weighed);
    a->checked = 0;
    text_truncate(&a->declined, 0);
    text_truncate(&a->whole.remarks, 0);
    text_truncate(&a->whole.shift_names, 0);
    for (int64_t i = 0; i < a->whole.count; i++) {
        model_tally *tally = &a->tallies[i];
        memset(tally->probability, 0, sizeof tally->probability);
        tally->refusal_status = STATUS_OK;
        text_truncate(&tally->refusal, 0);
        text_truncate(&tally->unchecked, 0);
        text_truncate(&a->whole.models[i].note, 0);
        a->whole.models[i].replicates = 0;
    }
}

/* A marginal likelihood is divided by the share of its prior that is kept, since the classifier's
 * models are equally likely among the trees that are. */
static void add_probabilities(assessor *a, const case_evidence *evidence, int way)
{
    double logs[MAX_ANALYSES], top = -INFINITY, sum = 0;
    for (int64_t i = 0; i < a->whole.count; i++) {
        const model_evidence *model = &evidence->models[i];
        const model_plan *of = a->whole.models[i].of;
        logs[i] = way == BY_LIKELIHOOD ? model->log_marginal - log(of->model->type->allowed_share)
                  : way == BY_NETWORK || of->has_exact_posterior ? model->logit
                                                                 : (double)NAN;
        top = fmax(top, logs[i]);
    }
    for (int64_t i = 0; i < a->whole.count; i++) sum += isnan(logs[i]) ? 0 : exp(logs[i] - top);
    for (int64_t i = 0; i < a->whole.count; i++)
        a->tallies[i].probability[way] += exp(logs[i] - top) / sum;
    a->weighed[way]++;
}

static phylonn_status add_checks(phylonn_context *ctx, assessor *a, const one_case *c,
                                 const case_evidence *evidence, int64_t index)
{
    const model_evidence *one = &evidence->models[index];
    model_assessment *model = &a->whole.models[index];
    model_tally *tally = &a->tallies[index];
    const double figures[CASE_FIGURES] = {
        one->timing.p,
        model->of->model->type->shape_informs ? one->timing.shape_p : evidence->shape.p,
        one->log_marginal, one->loglik, one->aic};
    for (int f = 0; f < CASE_FIGURES; f++) tally->figures[f][a->checked] = figures[f];
    tally->causes[a->checked] = one->timing.cause;
    if (one->refusal.status && !tally->refusal_status) {
        tally->refusal_status = one->refusal.status;
        text_add(ctx, &tally->refusal, one->refusal.note);
    }
    if (a->whole.plan->options.replicates && isnan(one->timing.p) && !tally->unchecked.length)
        text_add(ctx, &tally->unchecked,
                 one->posterior.count ? "the model hardly ever gives a clade of this size"
                                      : text_string(&one->posterior.refusal));
    if (!a->whole.plan->wants_posteriors) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, model->predicted,
                                 (model->replicates + one->timing.replicates) * CURVE_AGES));
    for (int64_t r = 1; r <= one->timing.replicates; r++, model->replicates++)
        for (int point = 0; point < CURVE_AGES; point++)
            model->predicted[model->replicates * CURVE_AGES + point] =
                one->timing.curves[r * CURVE_SIZE + point] * c->one.dated->crown_age;
    return PHYLONN_OK;
}

/* The place of a median among the values that are not NaN, which must be most of them; or -1. */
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

/* Declined cases are not missing at random. Unless they are few, those among them that got exact
 * probabilities stand for them all. */
static void settle_probabilities(phylonn_context *ctx, assessor *a)
{
    assessment *whole = &a->whole;
    const long long cases = whole->of->cases, declined = cases - a->weighed[BY_NETWORK];
    const bool is_exact = 20 * declined > cases && a->weighed[BY_LIKELIHOOD];
    double totals[MAX_ANALYSES], sum = 0;
    int64_t known = 0, refused = 0;
    for (int64_t i = 0; i < whole->count; i++) {
        const double *sums = a->tallies[i].probability;
        totals[i] = is_exact ? sums[BY_NETWORK_IF_EXACT] + sums[BY_LIKELIHOOD] * (double)declined /
                                                               (double)a->weighed[BY_LIKELIHOOD]
                             : sums[BY_NETWORK];
        known += !isnan(totals[i]);
        refused += isnan(totals[i]) && a->tallies[i].refusal_status;
        sum += fmax(0, totals[i]);
    }
    whole->method =
        is_exact && (whole->of->one.tree || whole->plan->options.exact) ? METHOD_EXACT : METHOD_NN;
    whole->best = -1;
    for (int64_t i = 0; i < whole->count; i++) {
        /* A model that is left without rivals has won nothing. */
        double probability = known == 1 && whole->count > 1 ? (double)NAN : totals[i] / sum;
        whole->models[i].probability = probability;
        if (probability > (whole->best < 0 ? 0 : whole->models[whole->best].probability))
            whole->best = i;
    }
    if (declined && whole->of->one.tree && !whole->plan->options.exact) {
        text_add(ctx, &whole->remarks, "the classifier declined ");
        if (declined < cases)
            text_printf(ctx, &whole->remarks, "%lld of the %lld pooled ", declined, cases);
        text_printf(ctx, &whole->remarks, "(%s), so %s", text_string(&a->declined),
                    !is_exact          ? "those are left out"
                    : declined < cases ? "theirs are exact"
                                       : "these are exact");
    }
    if (whole->best >= 0 && refused)
        text_add_remark(ctx, &whole->remarks,
                        "the probabilities are only among the models that have one");
    if (whole->best >= 0 && whole->models[whole->best].probability < DISTINGUISHED_AT)
        text_add_remark(ctx, &whole->remarks,
                        "no model reaches a probability of 0.9, so this tree does not distinguish "
                        "them");
}

static void settle_model(phylonn_context *ctx, assessor *a, int64_t index)
{
    model_assessment *model = &a->whole.models[index];
    const model_tally *tally = &a->tallies[index];
    text_buffer *note = &model->note;
    for (int f = 0; f < CASE_FIGURES; f++)
        model->figures[f] = median_of(tally->figures[f], a->checked);
    if (a->weighed[BY_NETWORK]) model->figures[LOG_MARGINAL] = NAN;
    bool is_rejected = model->figures[TIMING_P] <= REJECTED_AT;
    model->status = is_rejected || model->figures[SHAPE_P] <= REJECTED_AT ? STATUS_INADEQUATE
                    : isnan(model->figures[TIMING_P])                     ? STATUS_UNCHECKED
                                                                          : STATUS_OK;
    if (!a->whole.of->one.tree) {
        model->status = STATUS_FAILED;
        return;
    }
    if (a->whole.method == METHOD_EXACT) {
        if (tally->refusal_status && isnan(model->probability))
            model->status = tally->refusal_status;
        text_add(ctx, note, text_string(&tally->refusal));
        if (!model->of->has_exact_posterior)
            text_add_remark(ctx, note,
                            "it has no marginal likelihood, and so no exact probability");
    }
    if (is_rejected) {
        text_add_remark(ctx, note, "the timing does not fit: ");
        text_add(ctx, note, tally->causes[median_place(tally->figures[TIMING_P], a->checked)]);
    } else if (isnan(model->figures[TIMING_P]) && tally->unchecked.length &&
               !tally->refusal.length) {
        text_add_remark(ctx, note, "the timing could not be checked: ");
        text_add(ctx, note, text_string(&tally->unchecked));
    }
}

static void settle_shape(phylonn_context *ctx, assessor *a)
{
    assessment *whole = &a->whole;
    shape_check *shift = &whole->shift;
    text_buffer *remarks = &whole->remarks;
    shift->p = median_of(a->shape_p, a->checked);
    if (isnan(shift->p) && whole->of->one.tree && whole->plan->options.replicates)
        text_add_remark(ctx, remarks,
                        "the shape is not checked, as the order of the splits is unknown: it needs "
                        "a tree with lengths on 90% of its inner branches");
    if (!(shift->p <= REJECTED_AT)) shift->tips = 0;
    if (!shift->tips) return;
    const char *const *names = shift->names;
    const bool has_names =
        *names[0] && (!names[1] || (*names[1] && strcmp(names[0], names[1]) != 0));
    for (int i = 0; has_names && i < 2 && names[i]; i++)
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

static phylonn_status finish(phylonn_context *ctx, assessor *a)
{
    assessment *whole = &a->whole;
    settle_probabilities(ctx, a);
    int64_t rejected = 0, checked = 0;
    for (int64_t i = 0; i < whole->count; i++) {
        settle_model(ctx, a, i);
        RETURN_IF_FAILED(text_status(ctx, &whole->models[i].note));
        RETURN_IF_FAILED(text_status(ctx, &a->tallies[i].refusal));
        RETURN_IF_FAILED(text_status(ctx, &a->tallies[i].unchecked));
        rejected += whole->models[i].figures[TIMING_P] <= REJECTED_AT;
        checked += !isnan(whole->models[i].figures[TIMING_P]);
    }
    if (rejected && rejected == checked && whole->count > 1)
        text_add_remark(ctx, &whole->remarks,
                        checked == whole->count
                            ? "none of these models fits the branching times"
                            : "none of the models that could be checked fits the branching times");
    settle_shape(ctx, a);
    RETURN_IF_FAILED(text_status(ctx, &a->declined));
    RETURN_IF_FAILED(text_status(ctx, &whole->shift_names));
    RETURN_IF_FAILED(text_status(ctx, &whole->remarks));
    return a->sink(ctx, a->user, whole);
}

static phylonn_status add_case(phylonn_context *ctx, void *shared, const one_case *c, void *result)
{
    assessor *a = shared;
    const case_evidence *evidence = result;
    const comparison_plan *plan = a->whole.plan;
    if (c->index == 0) begin(a, c, evidence);
    for (int way = 0; way < WAYS; way++)
        if (way == BY_LIKELIHOOD ? evidence->is_checked && !evidence->is_classified
                                 : evidence->is_classified)
            add_probabilities(a, evidence, way);
    if (!a->declined.length) text_add(ctx, &a->declined, text_string(&evidence->refusal));
    for (int64_t i = 0; i < a->whole.count; i++) {
        model_assessment *model = &a->whole.models[i];
        if (plan->wants_posteriors)
            RETURN_IF_FAILED(pooled_add(ctx, model->of, c, &evidence->models[i].posterior,
                                        plan->estimates.options.level, &model->pool));
        if (evidence->is_checked) RETURN_IF_FAILED(add_checks(ctx, a, c, evidence, i));
    }
    if (evidence->is_checked) a->shape_p[a->checked++] = evidence->shape.p;
    return is_last_case(c) ? finish(ctx, a) : PHYLONN_OK;
}

static phylonn_status weigh_case(phylonn_context *ctx, const void *shared, void *scratch,
                                 const one_case *c, void *result)
{
    return gather_evidence(ctx, ((const assessor *)shared)->whole.plan, c, scratch, result);
}

phylonn_status assess_subjects(phylonn_context *ctx, phylonn_reader *reader,
                               const comparison_plan *plan, pooling_rule rule, assessment_sink sink,
                               void *user)
{
    assessor a = {
        .whole = {.plan = plan, .count = plan->estimates.count}, .sink = sink, .user = user};
    for (int64_t i = 0; i < a.whole.count; i++) a.whole.models[i].of = &plan->estimates.models[i];
    subject_reader source = {.reader = reader,
                             .options = &plan->estimates.options,
                             .species = &plan->estimates.species,
                             .rule = rule};
    case_analysis task = {"comparing", &a,       sizeof(case_evidence), sizeof(evidence_scratch),
                          weigh_case,  add_case, case_evidence_release, evidence_scratch_release};
    phylonn_status status = cases_run(ctx, &source, &task);
    for (int64_t i = 0; i < a.whole.count; i++) {
        text_release(&a.tallies[i].refusal);
        text_release(&a.tallies[i].unchecked);
        text_release(&a.whole.models[i].note);
        pooled_release(&a.whole.models[i].pool);
        mem_free(a.whole.models[i].predicted);
    }
    text_release(&a.declined);
    text_release(&a.whole.remarks);
    text_release(&a.whole.shift_names);
    return status;
}
