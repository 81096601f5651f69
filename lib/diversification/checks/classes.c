#include "diversification/checks/classes.h"

#include "diversification/checks/timing.h"
#include "diversification/models/mixture.h"

static double log_add(double first, double second)
{
    const double larger = MAX(first, second);
    return isinf(larger) ? larger : larger + log1p(exp(-fabs(first - second)));
}

double class_log_weight(const classification *found, int place, recent_setting recent)
{
    double sum = found->logits[place][DISTORTION_NONE];
    for (int kind = DISTORTION_NONE + 1; recent == RECENT_AUTO && kind < DISTORTION_KINDS; kind++)
        sum = log_add(sum, found->logits[place][kind]);
    return sum;
}

static bool is_mimic(const model_mixture *mixture, int place)
{
    return mixture->classes[place]->type->mimics_missing_splits;
}

static void find_probabilities(const model_mixture *mixture, recent_setting recent,
                               classification *found)
{
    class_probabilities *out = &found->probabilities;
    const int models = mixture->count - 1;
    double weights[MOST_CLASSES];
    double all = -INFINITY, distinct = -INFINITY, flawless = -INFINITY, any_kind = -INFINITY;
    for (int place = 0; place < models; place++) {
        weights[place] = class_log_weight(found, place, recent);
        all = log_add(all, weights[place]);
        if (is_mimic(mixture, place)) continue;
        distinct = log_add(distinct, weights[place]);
        flawless = log_add(flawless, class_log_weight(found, place, RECENT_NONE));
        any_kind = log_add(any_kind, class_log_weight(found, place, RECENT_AUTO));
    }
    for (int place = 0; place < models; place++) {
        out->among_all[place] = exp(weights[place] - all);
        if (!is_mimic(mixture, place)) out->among_distinct[place] = exp(weights[place] - distinct);
    }
    out->distorted = 1 - exp(flawless - any_kind);
}

void classification_read(const phylonn_model *mixed, const network_guess *guess,
                         recent_setting recent, classification *out)
{
    *out = (classification){.probabilities.distorted = NAN};
    for (int place = 0; place < MOST_CLASSES; place++)
        out->probabilities.among_all[place] = out->probabilities.among_distinct[place] = NAN;
    if (!guess || !guess->outputs) return;
    const model_mixture *mixture = mixture_of(mixed);
    memcpy(out->logits, guess->outputs, (size_t)mixture->count * sizeof *out->logits);
    out->has_logits = true;
    out->is_accepted = is_accepted(guess);
    if (out->is_accepted) find_probabilities(mixture, recent, out);
}

/* The rivals of one class so far. */
typedef struct rivalry {
    double total, strongest;
    const char *cause;
} rivalry;

static void add_rival(rivalry *rivals, double log_weight, const char *cause)
{
    rivals->total = log_add(rivals->total, log_weight);
    if (log_weight <= rivals->strongest) return;
    rivals->strongest = log_weight;
    rivals->cause = cause ? cause : "another model explains the splits better";
}

timing_score score_timing(const phylonn_model *mixed, const classification *found, int place,
                          recent_setting recent)
{
    const model_mixture *mixture = mixture_of(mixed);
    rivalry rivals = {-INFINITY, -INFINITY, ""};
    /* A mimic is no rival, since the distortions already stand for all that it could explain. */
    for (int other = 0; other < mixture->count; other++)
        if (other != place && !is_mimic(mixture, other))
            add_rival(&rivals, class_log_weight(found, other, RECENT_AUTO),
                      mixture->classes[other]->type->hallmark);
    if (recent == RECENT_NONE) {
        const float *own = found->logits[place];
        const double missing =
            log_add(log_add(own[DISTORTION_GAP], own[DISTORTION_THINNED]), own[DISTORTION_COUNTED]);
        const char *cause =
            missing > own[DISTORTION_EXCESS] ? TOO_FEW_RECENT_SPLITS : TOO_MANY_RECENT_SPLITS;
        add_rival(&rivals, log_add(missing, own[DISTORTION_EXCESS]), cause);
        /* If the other models need a distortion too, then that is the cause, whichever leads. */
        if (found->probabilities.distorted > SURELY_DISTORTED) rivals.cause = cause;
    }
    return (timing_score){rivals.total - class_log_weight(found, place, recent), rivals.cause};
}
