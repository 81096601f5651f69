#include "diversification/methods/statuses.h"

/* What can be said of an estimate. `wording` gives the status and the note of each. */
typedef enum finding {
    INFORMED,
    WEAK,
    UNBOUNDED,
    TOP_OF_RANGE,
    TOP_OF_TURNOVER,
    FOOT_OF_RANGE,
    FIXED,
    IMPOSSIBLE,
    RESTS_ON_IMPOSSIBLE,
    NO_LIMIT,
    AT_ZERO,
    AT_SPECIATION,
    RISING,
    RIDGE,
    BESIDE_EDGE,
    ENDLESS,
    UNCONVERGED,
} finding;

static const status_note wording[] = {
    [INFORMED] = {STATUS_OK, ""},
    [WEAK] =
        {STATUS_WEAK,
         "the tree holds little information about this value, so the estimate is very uncertain"},
    [UNBOUNDED] = {STATUS_UNBOUNDED,
                   "no limit to diversity was detected, so the estimate and the upper bound come "
                   "from the prior and not from the tree; do not report them"},
    [TOP_OF_RANGE] = {STATUS_BOUNDARY,
                      "the true value may be higher than shown, because the highest values that "
                      "the prior allows still fit the tree well"},
    [TOP_OF_TURNOVER] =
        {STATUS_BOUNDARY,
         "extinction may be higher than shown, because the highest rates that the prior allows "
         "still fit the tree well; the prior never lets extinction exceed speciation"},
    [FOOT_OF_RANGE] = {STATUS_BOUNDARY,
                       "the true value may be lower than shown, because the lowest values that the "
                       "prior allows still fit the tree well"},
    [FIXED] = {STATUS_FIXED, "this value was fixed, not estimated"},
    [IMPOSSIBLE] =
        {STATUS_BOUNDARY,
         "the network gave an impossible value, which is shown unchanged; do not report it"},
    [RESTS_ON_IMPOSSIBLE] = {STATUS_BOUNDARY,
                             "this was calculated from an impossible value; do not report it"},
    [NO_LIMIT] = {STATUS_UNBOUNDED, "no limit to diversity was detected, because an infinite K "
                                    "fits the tree about as well or better"},
    [AT_ZERO] =
        {STATUS_BOUNDARY,
         "the likelihood is highest when extinction is 0, which is the lowest value possible"},
    [AT_SPECIATION] = {STATUS_BOUNDARY,
                       "the likelihood is highest when extinction is as fast as speciation; a "
                       "model with a limit to diversity does not allow it to be faster"},
    [RISING] = {STATUS_BOUNDARY,
                "the likelihood has no peak, and keeps rising to the edge of the range that was "
                "searched; the value shown is that edge, so do not report it"},
    [RIDGE] = {STATUS_WEAK, "very different values fit the tree just as well, because the "
                            "likelihood has a flat ridge here"},
    [BESIDE_EDGE] = {STATUS_BOUNDARY,
                     "another parameter reached the edge of the range that was searched, and this "
                     "value depends on it; compare it with the posterior, from the default method"},
    [ENDLESS] = {STATUS_BOUNDARY, "the likelihood still rises steeply at the edge of the range "
                                  "that was searched; simultaneous splits or very many missing "
                                  "species can cause this, so use the default method instead"},
    [UNCONVERGED] =
        {STATUS_UNCONVERGED,
         "the search did not converge, so this may not be the maximum of the likelihood"},
};

static bool spans_tenfold(interval range)
{
    return range.upper > 10 * range.lower;
}

/* Returns the value past which a capacity's interval shows that no limit was detected. It is half
 * of the prior's upper bound. A user's own range may be too narrow for that to mean anything, so
 * there it is at least the start of the range's top tenth. */
static double telling_limit(const phylonn_model *model, const prior_axis *axis, int index)
{
    double least = axis_least(axis), most = axis_most(axis);
    for (const prior_definition *own = model->priors; own < model->priors + PRIOR_COUNT; own++)
        if (own->axes[index].low == least && own->axes[index].high == most) return most / 2;
    return MAX(most / 2, axis->scale == SCALE_LOG ? least * pow(most / least, 0.9)
                                                  : least + 0.9 * (most - least));
}

static finding judge_parameter(const phylonn_model *model, const prior_definition *prior,
                               const posterior_summary *summary, int index)
{
    quantity_kind kind = model->quantities[index].kind;
    const prior_axis *axis = &prior->axes[index];
    if (axis_is_fixed(axis)) return FIXED;
    if (kind == KIND_CAPACITY && summary->usual[index].upper > telling_limit(model, axis, index))
        return UNBOUNDED;
    bool is_capped = axis->cap > 0 && axis->high * summary->median[axis->base] > axis->cap;
    bool excludes_decline =
        kind == KIND_EXTINCTION && axis->relative && !is_capped && axis->high <= 1;
    if (summary->top_share[index] > 0.1) return excludes_decline ? TOP_OF_TURNOVER : TOP_OF_RANGE;
    if (kind != KIND_EXTINCTION && !may_be_negative(model, index) &&
        spans_tenfold(summary->usual[index]))
        return WEAK;
    /* Where a prior spans less than tenfold, as pbd's do, the rules above could never apply. */
    if (summary->spread[index] > 2.0 / 3) return WEAK;
    for (int i = 0; kind == KIND_EXTINCTION && i < quantity_count(model); i++)
        if (model->quantities[i].kind == KIND_TURNOVER &&
            summary->usual[i].upper - summary->usual[i].lower > 0.5)
            return WEAK;
    return axis_least(axis) != 0 && summary->foot_share[index] > 0.1 ? FOOT_OF_RANGE : INFORMED;
}

static finding judge_derived(const phylonn_model *model, const finding *findings, interval range,
                             int index)
{
    const quantity *derived = &model->quantities[index];
    for (int i = 0; i < model->parameter_count; i++) {
        if (derived->kind == KIND_TURNOVER && model->quantities[i].kind == KIND_EXTINCTION)
            return findings[i];
        if ((derived->rests_on >> i & 1) && findings[i] != INFORMED && findings[i] != FIXED)
            return WEAK;
    }
    return spans_tenfold(range) ? WEAK : INFORMED;
}

static void word_findings(const phylonn_model *model, const prior_axis *axes,
                          const finding *findings, status_note *notes)
{
    for (int i = 0; i < quantity_count(model); i++) {
        finding found = findings[i];
        for (int p = 0; found == FIXED && p < model->parameter_count; p++) {
            /* A fixed multiple of another parameter is as well known as that one. */
            if (p == i && axes[p].relative && axes[p].low > 0) found = findings[axes[p].base];
            /* And so is the turnover of a fixed extinction rate. */
            if (model->quantities[i].kind == KIND_TURNOVER &&
                model->quantities[p].kind == KIND_EXTINCTION && !axes[p].relative &&
                axes[p].low > 0)
                found = findings[speciation_index(model)];
        }
        notes[i] = wording[found];
    }
}

void judge_posterior(const phylonn_model *model, const prior_definition *prior,
                     const posterior_summary *summary, status_note *notes)
{
    finding findings[MAX_QUANTITIES] = {INFORMED};
    for (int i = 0; i < quantity_count(model); i++)
        findings[i] = i < model->parameter_count
                          ? judge_parameter(model, prior, summary, i)
                          : judge_derived(model, findings, summary->usual[i], i);
    word_findings(model, prior->axes, findings, notes);
}

void judge_point(const phylonn_model *model, const prior_definition *prior,
                 const posterior_summary *summary, status_note *notes)
{
    unsigned impossible = 0, rates = 0; /* Bit i stands for parameter i. */
    for (int i = 0; i < model->parameter_count; i++) {
        const double value = summary->median[i];
        const quantity_kind kind = model->quantities[i].kind;
        const bool is_too_low = value < 0 || (value == 0 && kind == KIND_CAPACITY);
        finding found = is_too_low && axis_least(&prior->axes[i]) >= 0 ? IMPOSSIBLE : INFORMED;
        if (kind == KIND_PROBABILITY && value > 1) found = IMPOSSIBLE;
        if (axis_is_fixed(&prior->axes[i]) && !prior->axes[i].relative) found = FIXED;
        notes[i] = wording[found];
        if (found == IMPOSSIBLE) impossible |= 1U << i;
        if (kind != KIND_CAPACITY) rates |= 1U << i;
    }
    for (int i = model->parameter_count; i < quantity_count(model); i++) {
        const unsigned sources = rates | model->quantities[i].rests_on;
        const bool is_baseless = (impossible & sources) || isnan(summary->median[i]);
        notes[i] = wording[is_baseless ? RESTS_ON_IMPOSSIBLE : INFORMED];
    }
}

static finding judge_edge(const phylonn_model *model, const mle_result *fit, int index)
{
    quantity_kind kind = model->quantities[index].kind;
    if (kind != KIND_EXTINCTION) return RISING;
    if (fit->edges[index] < 0) return AT_ZERO;
    return fit->estimates[index] < fit->estimates[speciation_index(model)] ? AT_SPECIATION : RISING;
}

static finding judge_fitted(const phylonn_model *model, const mle_result *fit, int index)
{
    quantity_kind kind = model->quantities[index].kind;
    interval range = fit->usual[index];
    if (kind == KIND_CAPACITY && (isinf(fit->estimates[index]) || isinf(range.upper)))
        return NO_LIMIT;
    if (fit->edges[index]) return judge_edge(model, fit, index);
    if (fit->is_on_ridge[index]) return RIDGE;
    if (kind == KIND_TREND) return range.upper - range.lower > 6 ? WEAK : INFORMED;
    if (kind != KIND_EXTINCTION) return spans_tenfold(range) ? WEAK : INFORMED;
    double width = (range.upper - range.lower) / fit->estimates[speciation_index(model)];
    for (int i = model->parameter_count; i < quantity_count(model); i++)
        if (model->quantities[i].kind == KIND_TURNOVER)
            width = fit->usual[i].upper - fit->usual[i].lower;
    return width > 0.5 ? WEAK : INFORMED;
}

void judge_maximum(const phylonn_model *model, const prior_axis *fixed, const mle_result *fit,
                   status_note *notes)
{
    finding findings[MAX_QUANTITIES] = {INFORMED};
    for (int i = 0; i < quantity_count(model); i++) {
        if (i >= model->parameter_count)
            findings[i] = judge_derived(model, findings, fit->usual[i], i);
        else if (i > 0 && i == model->type->search->twin)
            findings[i] = findings[0];
        else
            findings[i] = axis_is_fixed(&fixed[i]) ? FIXED : judge_fitted(model, fit, i);
    }
    finding overall = fit->has_converged ? INFORMED : UNCONVERGED;
    for (int i = 0; i < model->parameter_count; i++) {
        if (findings[i] != RISING) continue;
        for (int other = 0; other < quantity_count(model); other++)
            if (findings[other] == INFORMED) findings[other] = BESIDE_EDGE;
        if (isinf(fit->usual[i].upper) && fit->usual[i].lower > 0.02 * fit->estimates[i])
            overall = ENDLESS; /* it has not even begun to level off */
    }
    word_findings(model, fixed, findings, notes);
    for (int i = 0; overall != INFORMED && i < quantity_count(model); i++)
        notes[i] = wording[overall];
}

/* An outgroup has few tips. The branch that leads to the other tips is also long: it is longer than
 * the time in which their own lineages double. */
static bool suggests_outgroup(const chronogram *dated)
{
    if (50 * dated->tips_beside_root > dated->tips) return false;
    const double doublings = log2((double)(dated->tips - dated->tips_beside_root) / 2);
    return dated->ages[0] - dated->main_clade_age > dated->main_clade_age / doublings;
}

void note_hazards(phylonn_context *ctx, const chronogram *dated, text_buffer *note)
{
    if (10 * dated->empty_branches > dated->tips - 2)
        text_add_remark(ctx, note,
                        "over 10% of the internal branches have zero length, which can look like a "
                        "slowdown in speciation even if there was none");
    if (!suggests_outgroup(dated)) return;
    text_begin_remark(ctx, note);
    text_printf(ctx, note,
                "one side of the root has only %lld of the %lld tips, and a long branch leads to "
                "the rest; if that side is an outgroup, remove it with the option drop",
                (long long)dated->tips_beside_root, (long long)dated->tips);
}
