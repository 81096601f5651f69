#include "analysis/estimate/verdict.h"

#include "analysis/estimate/command_line.h"

/* The verdict that is being written. */
typedef struct writer {
    phylonn_context *ctx;
    const group_answer *answer;
    text_buffer *text;
} writer;

#define SAY(w, ...) text_printf((w)->ctx, (w)->text, __VA_ARGS__)

/* Returns what comes before item `index` of a list of `count`. */
static const char *separator(int64_t index, int64_t count, const char *last)
{
    if (index == 0) return "";
    return index + 1 < count ? ", " : last;
}

static const char *name_of(const model_standing *model)
{
    return model->plan->model->name;
}

/* The sets of models that a verdict speaks of. */
typedef bool (*model_filter)(const model_standing *model);

static bool has_numbers(const model_standing *model)
{
    return !model->fit || !model->fit->refusal.status;
}

static bool is_usable(const model_standing *model)
{
    return has_numbers(model) && !model->objection.status;
}

static bool is_inadequate(const model_standing *model)
{
    return model->objection.status == STATUS_INADEQUATE;
}

static bool is_confounded(const model_standing *model)
{
    return model->objection.status == STATUS_CONFOUNDED;
}

static bool has_objection(const model_standing *model)
{
    return is_objection(model->objection.status);
}

static bool passes_checks(const model_standing *model)
{
    return is_usable(model) && !isnan(model->checks->timing_p);
}

/* A model that mimics missing splits can fit a tree for the wrong reason. */
static bool is_distinct(const model_standing *model)
{
    return !model->plan->model->type->mimics_missing_splits;
}

static bool is_distinct_and_passes(const model_standing *model)
{
    return is_distinct(model) && passes_checks(model);
}

static bool is_distinct_and_inadequate(const model_standing *model)
{
    return is_distinct(model) && is_inadequate(model);
}

static int64_t count_models(const group_answer *answer, model_filter belongs)
{
    int64_t count = 0;
    for (int64_t m = 0; m < answer->count; m++) count += belongs(&answer->models[m]);
    return count;
}

/* Returns the most probable model of a set, or its first if none has a probability. Returns NULL if
 * the set is empty. */
static const model_standing *best_of(const group_answer *answer, model_filter belongs)
{
    const model_standing *best = NULL;
    for (const model_standing *model = answer->models; model < answer->models + answer->count;
         model++)
        if (belongs(model) && (!best || model->probability > fmax(0, best->probability)))
            best = model;
    return best;
}

/* Lists the models of a set, other than `except`. */
static void say_models(const writer *w, model_filter belongs, const model_standing *except)
{
    const group_answer *answer = w->answer;
    const int64_t count = count_models(answer, belongs) - (except && belongs(except));
    int64_t listed = 0;
    for (const model_standing *model = answer->models; model < answer->models + answer->count;
         model++)
        if (belongs(model) && model != except)
            SAY(w, "%s%s", separator(listed++, count, " and "), name_of(model));
}

/* Returns the most probable model, if the answer lacks it and it is far ahead of `shown`. */
static const phylonn_model *better_model(const group_answer *answer, const model_standing *shown)
{
    const int own = shown->plan->class_place;
    if (own < 0) return NULL;
    const double *probabilities = answer->checks->classes.probabilities.among_distinct;
    const model_mixture *mixture = mixture_of(answer->plan->checks.classifier->head.model);
    int best = own;
    for (int place = 0; place < mixture->count; place++)
        if (probabilities[place] > probabilities[best]) best = place;
    if (!(probabilities[best] > 3 * probabilities[own])) return NULL;
    for (int64_t m = 0; m < answer->count; m++)
        if (same_word(name_of(&answer->models[m]), mixture->classes[best]->name)) return NULL;
    return mixture->classes[best];
}

static bool seems_distorted(const group_answer *answer)
{
    return answer->checks->classes.probabilities.distorted > SURELY_DISTORTED;
}

/* Says what to do, and returns true, if another setting or another model would suit the tree. */
static bool say_better_choice(const writer *w, const model_standing *shown)
{
    const phylonn_model *better = better_model(w->answer, shown);
    if (shown->plan->recent == RECENT_NONE && seems_distorted(w->answer))
        SAY(w, " The tree seems to have too few or too many recent splits. Use the default "
               "settings, which allow for that.");
    else if (better)
        SAY(w, " The model %s (%s) is more probable, so try that one.", better->name,
            better->type->title);
    else
        return false;
    return true;
}

/* Returns whether the cause is the shape of the tree. */
static bool say_none_fits(const writer *w)
{
    const group_answer *answer = w->answer;
    const model_standing *best = best_of(answer, is_distinct_and_inadequate);
    if (!best) best = best_of(answer, is_inadequate);
    const bool is_one = count_models(answer, is_inadequate) == 1;
    const bool has_shift = best->checks->shape_p <= REJECTED_AT;
    SAY(w, is_one ? "The model " : "The models ");
    say_models(w, is_inadequate, NULL);
    SAY(w, is_one ? " does not fit this tree, so do not report its rates."
                  : " do not fit this tree, so do not report their rates.");
    if (has_shift) {
        SAY(w, " Rates differ among the tree's clades: ");
        describe_subclade(w->ctx, answer->group->tree, &answer->checks->shape, w->text);
        SAY(w, ".");
        return true;
    }
    SAY(w, " The cause is the timing of the tree's splits: %s.",
        best->checks->timing_note + strlen(TIMING_MISFIT));
    if (is_restricted(answer->plan))
        SAY(w, " Try the model without your fixed values and ranges.");
    else if (!say_better_choice(w, best))
        SAY(w, " Check the tree's dates and its count of species, or analyse its subclades.");
    return false;
}

/* The command comes last and has no full stop, so that it can be copied as it stands. */
static void say_run_shifts(const writer *w)
{
    text_buffer line = {0};
    write_command_line(w->ctx, "shifts", w->answer->plan, w->answer->group, &line);
    SAY(w, " Use the analysis shifts, which lets rates differ between lineages.");
    if (line.length)
        SAY(w, " It is a function in R and Python, and this command in a terminal: %s", line.data);
    w->text->failed |= line.failed;
    text_release(&line);
}

/* Returns the number of usable models that come before this one, by probability and then by place.
 */
static int64_t rank_of(const group_answer *answer, const model_standing *model)
{
    int64_t rank = 0;
    for (const model_standing *other = answer->models; other < answer->models + answer->count;
         other++) {
        const double lead = fmax(0, other->probability) - fmax(0, model->probability);
        rank += is_usable(other) && (lead > 0 || (lead == 0 && other < model));
    }
    return rank;
}

/* Lists the usable models from the most probable down, with their probabilities among all those
 * that are not confounded. */
static void say_ranking(const writer *w)
{
    const group_answer *answer = w->answer;
    const model_standing *end = answer->models + answer->count;
    const int64_t count = count_models(answer, is_usable);
    double total = 0;
    for (const model_standing *model = answer->models; model < end; model++)
        total += is_confounded(model) ? 0 : fmax(0, model->probability);
    for (int64_t rank = 0; rank < count; rank++) {
        for (const model_standing *model = answer->models; model < end; model++) {
            if (!is_usable(model) || rank_of(answer, model) != rank) continue;
            SAY(w, "%s%s", separator(rank, count, " and "), name_of(model));
            if (count > 1 && !isnan(model->probability))
                SAY(w, " (%.2f)", model->probability / total);
        }
    }
}

static void say_confounded(const writer *w)
{
    const group_answer *answer = w->answer;
    const int64_t usable = count_models(answer, is_usable);
    SAY(w,
        "Recent splits seem to be missing. Species that take long to form would cause that, but so "
        "would unsampled young species or dates that are too old, and the tree cannot tell these "
        "apart. So do not rely on %s. Instead, ",
        name_of(best_of(answer, is_confounded)));
    if (!usable) {
        SAY(w, answer->count > 1 ? "check the tree's dates, since no other model here fits."
                                 : "use the default models, which allow for all three causes.");
        return;
    }
    SAY(w, usable > 1 ? "use the remaining models, which in order of probability are " : "use ");
    say_ranking(w);
    SAY(w, ".");
}

static void say_which_fits(const writer *w, const model_standing *best)
{
    const group_answer *answer = w->answer;
    const char *title = best->plan->model->type->title;
    if (!passes_checks(best)) {
        SAY(w, "The fit of ");
        say_models(w, is_usable, NULL);
        SAY(w, " was not checked%s.",
            answer->group->dated.tips < LEAST_CHECKED_TIPS ? ", because the tree is too small"
                                                           : "");
        return;
    }
    const int64_t others = count_models(answer, passes_checks) - 1;
    const int64_t rejected = count_models(answer, is_inadequate);
    SAY(w, "The model %s (%s) fits this tree", name_of(best), title ? title : "your own");
    if (others && best->probability >= DISTINGUISHED_AT) {
        SAY(w, ", and is far more probable than ");
        say_models(w, passes_checks, best);
    } else if (others) {
        SAY(w, ", and so %s ", plural(others, "does", "do"));
        say_models(w, passes_checks, best);
    }
    if (rejected) {
        SAY(w, ", but ");
        say_models(w, is_inadequate, NULL);
        SAY(w, " %s not", plural(rejected, "does", "do"));
        if (best_of(answer, is_inadequate)->plan->recent != best->plan->recent)
            SAY(w, " when no allowance is made for missing or extra recent splits");
    }
    SAY(w, ".");
}

static bool is_told(status_note found)
{
    return found.status == STATUS_OK;
}

static bool is_untold(status_note found)
{
    return found.status != STATUS_OK && found.status != STATUS_FIXED;
}

static int count_quantities(const model_standing *model, bool (*belongs)(status_note))
{
    int count = 0;
    for (int i = 0; i < quantity_count(model->plan->model); i++)
        count += belongs(model->fit->notes[i]);
    return count;
}

static void say_quantities(const writer *w, const model_standing *model,
                           bool (*belongs)(status_note), const char *last)
{
    const phylonn_model *own = model->plan->model;
    const int count = count_quantities(model, belongs);
    for (int i = 0, listed = 0; i < quantity_count(own); i++)
        if (belongs(model->fit->notes[i]))
            SAY(w, "%s%s", separator(listed++, count, last), own->quantities[i].name);
}

/* Returns whether a model was asked for a limit to diversity, and found none. */
static bool lacks_limit(const model_standing *model)
{
    const int capacity = model_parameter_of_kind(model->plan->model, KIND_CAPACITY);
    return capacity >= 0 && model->fit && is_usable(model) &&
           model->fit->notes[capacity].status == STATUS_UNBOUNDED;
}

/* A model whose limit was not detected only mimics a simpler one, so it is a last resort. */
static bool is_recommended(const model_standing *model)
{
    return is_distinct_and_passes(model) && !lacks_limit(model);
}

static void say_what_is_told(const writer *w, const model_standing *best)
{
    const int told = count_quantities(best, is_told), untold = count_quantities(best, is_untold);
    if (isnan(best->fit->intervals[0].lower)) {
        SAY(w, " These estimates have no intervals, so you cannot tell how uncertain they are.");
        if (!say_better_choice(w, best))
            SAY(w, " Use a method with intervals before you report them.");
        return;
    }
    SAY(w, " Under %s, the tree gives ", name_of(best));
    if (told) {
        SAY(w, "%s of ", plural(told, "a usable estimate", "usable estimates"));
        say_quantities(w, best, is_told, " and ");
    }
    if (untold) {
        SAY(w, told ? ", but not of " : "no usable estimate of ");
        say_quantities(w, best, is_untold, " or ");
    }
    if (count_models(w->answer, lacks_limit)) SAY(w, ". It shows no clear limit to diversity");
    SAY(w, ".");
    if (say_better_choice(w, best)) return;
    if (!told) {
        SAY(w, " Do not report a single value for any parameter. A larger or better resolved tree "
               "would tell you more.");
        return;
    }
    SAY(w, " Report ");
    if (untold)
        say_quantities(w, best, is_told, " and ");
    else
        SAY(w, "these");
    SAY(w, " from %s, with %s.", name_of(best), plural(told, "its interval", "their intervals"));
}

/* This takes the place of the function above if no rates were estimated. */
static void say_what_to_estimate(const writer *w, const model_standing *best)
{
    const int64_t usable = count_models(w->answer, is_usable);
    const bool is_clear = usable == 1 || best->probability >= DISTINGUISHED_AT;
    if (!is_clear && !isnan(best->probability))
        SAY(w, " The tree cannot tell %s apart.",
            passes_checks(best) ? "the models that fit" : "them");
    if (say_better_choice(w, best)) return;
    if (is_clear)
        SAY(w, " Estimate the rates under %s.", name_of(best));
    else
        SAY(w, " Estimate the rates under each model, and trust most the results on which they "
               "agree.");
}

phylonn_status write_verdict(phylonn_context *ctx, group_answer *answer)
{
    const writer w = {ctx, answer, &answer->verdict};
    text_truncate(w.text, 0);
    const model_standing *best = best_of(answer, is_recommended);
    if (!best) best = best_of(answer, is_distinct_and_passes);
    const model_standing *rejected = best_of(answer, is_distinct_and_inadequate);
    if (!best && !rejected) best = best_of(answer, passes_checks);
    const bool has_rejection = count_models(answer, is_inadequate) > 0;
    if (!best && !has_rejection) best = best_of(answer, is_usable);
    const bool has_shift = rejected && rejected->checks->shape_p <= REJECTED_AT;
    bool needs_shifts = false;
    answer->leading = best ? best : rejected;
    if (!answer->leading) answer->leading = best_of(answer, has_objection);
    if (!answer->group->clade.tree) {
        SAY(&w, "This tree cannot be analysed. Its note says why.");
    } else if (count_models(answer, is_confounded) && !has_shift) {
        say_confounded(&w);
    } else if (best) {
        say_which_fits(&w, best);
        (best->fit ? say_what_is_told : say_what_to_estimate)(&w, best);
    } else if (has_rejection) {
        needs_shifts = say_none_fits(&w);
    } else {
        SAY(&w, "No rates could be estimated for this tree. The notes say why, and what to try.");
    }
    answer->findings_length = w.text->length;
    if (needs_shifts) say_run_shifts(&w);
    return text_status(ctx, w.text);
}
