#include "analysis/estimate/answer.h"

/* A limit to diversity counts as detected if its model has this probability, among the models that
 * do not mimic missing splits. */
#define LIMIT_DETECTED_AT 0.7

void answer_release(group_answer *answer)
{
    mem_free(answer->models);
    text_release(&answer->verdict);
}

phylonn_status answer_begin(phylonn_context *ctx, const estimate_plan *plan,
                            const tree_group *group, const clade_checks *checks,
                            group_answer *answer)
{
    answer->plan = plan;
    answer->group = group;
    answer->checks = checks;
    answer->count = 0;
    return MEM_RESERVE(ctx, answer->models, plan->count);
}

double model_probability(const estimate_plan *plan, const clade_checks *checks, int64_t index)
{
    const int place = plan->models[index].class_place;
    if (place < 0) return NAN;
    bool has_mimic = false;
    for (int64_t m = 0; m < plan->count; m++)
        has_mimic |= plan->models[m].model->type->mimics_missing_splits;
    const class_probabilities *found = &checks->classes.probabilities;
    return has_mimic ? found->among_all[place] : found->among_distinct[place];
}

bool wants_optional_model(const estimate_plan *plan, const clade_checks *checks)
{
    return plan->has_optional_model &&
           (model_probability(plan, checks, 0) > model_probability(plan, checks, 1) ||
            checks->models[1].timing_p <= REJECTED_AT);
}

void answer_add(group_answer *answer, int64_t index, double probability, fit_result *fit)
{
    answer->models[answer->count++] = (model_standing){&answer->plan->models[index],
                                                       &answer->checks->models[index],
                                                       probability,
                                                       fit,
                                                       {STATUS_OK, ""}};
}

/* Returns whether a model is the most probable of all that there are, or of the answer's if those
 * hold much of the probability. */
static bool is_leading(const group_answer *answer, const model_standing *model)
{
    if (isnan(model->probability)) return false;
    bool leads_answer = model->probability > 1 / (double)answer->count;
    for (int64_t m = 0; m < answer->count; m++)
        leads_answer &= !(answer->models[m].probability > model->probability);
    const int place = model->plan->class_place;
    if (leads_answer || place < 0) return leads_answer;
    const double *all = answer->checks->classes.probabilities.among_all;
    bool leads_all = all[place] > 0;
    for (int other = 0; other < MOST_CLASSES; other++) leads_all &= !(all[other] > all[place]);
    return leads_all;
}

static status_note find_objection(const group_answer *answer, const model_standing *model)
{
    if (model->checks->timing_p <= REJECTED_AT)
        return (status_note){STATUS_INADEQUATE, model->checks->timing_note};
    if (model->checks->shape_p <= REJECTED_AT)
        return (status_note){
            STATUS_INADEQUATE,
            "the shape of the tree does not fit this model, because rates differ among clades"};
    if (model->plan->model->type->mimics_missing_splits && is_leading(answer, model))
        return (status_note){
            STATUS_CONFOUNDED,
            "recent splits seem to be missing; species that take long to form would cause that, "
            "but so would unsampled young species or dates that are too old, and "
            "the tree cannot tell these apart"};
    return (status_note){STATUS_OK, ""};
}

/* Any slowdown makes a capacity look well known. So it stands only if its model beats the others.
 */
static void judge_capacity(const group_answer *answer, const model_standing *model)
{
    const phylonn_model *own = model->plan->model;
    const int capacity = model_parameter_of_kind(own, KIND_CAPACITY);
    if (capacity < 0 || !model->plan->is_checked) return;
    const int place = model->plan->class_place;
    const double probability =
        place < 0 ? (double)NAN : answer->checks->classes.probabilities.among_distinct[place];
    status_note *notes = model->fit->notes;
    const row_status before = notes[capacity].status;
    if (probability >= LIMIT_DETECTED_AT || before == STATUS_FIXED || before == STATUS_UNBOUNDED ||
        before == STATUS_UNCONVERGED)
        return;
    if (!isnan(probability))
        notes[capacity] =
            (status_note){STATUS_UNBOUNDED, "the tree cannot tell a limit to diversity from a "
                                            "slowdown in speciation that has no limit"};
    else if (before == STATUS_OK)
        notes[capacity] = (status_note){
            STATUS_WEAK, "this model could not be compared with the others, so what looks like a "
                         "limit to diversity may be a slowdown that has no limit"};
    for (int i = own->parameter_count; i < quantity_count(own); i++)
        if ((own->quantities[i].rests_on >> capacity & 1) && notes[i].status == STATUS_OK)
            notes[i] =
                (status_note){STATUS_WEAK, "this value is calculated from the limit to diversity, "
                                           "and the tree does not show that there is one"};
}

static void judge_fit(const group_answer *answer, const model_standing *model)
{
    static const status_note plain_posterior = {
        STATUS_WEAK, "the interval may be too narrow, because this model's exact posterior cannot "
                     "allow for missing or extra recent splits"};
    static const status_note unresolved = {STATUS_WEAK,
                                           "most of the tree is unresolved, so the ages of most "
                                           "splits are unknown and the estimate is unreliable"};
    const chronogram *dated = &answer->group->dated;
    const bool is_unresolved =
        model->plan->is_checked && 2 * dated->empty_branches > dated->tips - 2;
    judge_capacity(answer, model);
    fit_result *fit = model->fit;
    for (status_note *own = fit->notes; own < fit->notes + quantity_count(model->plan->model);
         own++) {
        if (model->objection.status && own->status != STATUS_FIXED)
            *own = model->objection;
        else if (is_unresolved && own->status == STATUS_OK)
            *own = unresolved;
        else if (fit->recent != model->plan->recent && own->status == STATUS_OK)
            *own = plain_posterior;
    }
}

void answer_judge(group_answer *answer)
{
    for (model_standing *model = answer->models; model < answer->models + answer->count; model++) {
        model->objection = find_objection(answer, model);
        if (model->fit && !model->fit->refusal.status) judge_fit(answer, model);
    }
}
