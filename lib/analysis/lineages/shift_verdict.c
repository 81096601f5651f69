/* Says in words what `shifts` found, and what speaks against it. */
#include "analysis/estimate/checks.h"
#include "analysis/lineages/shift_result.h"

#define LIKELY_MODEL 0.5 /* The edges of a less probable model's prior do not matter. */

#define UNLIKELY_JUMPS 0.05 /* Below this probability of `jumps`, the change was gradual. */
#define CROWDED_EDGE 0.5    /* The shifts are in doubt if this share of `jump` is at its edge. */
enum { FEW_TIPS = 3 };

static bool is_gradual(const shift_result *result)
{
    const double *probabilities = result->mean_probabilities;
    return probabilities[MODEL_JUMPS] <
           UNLIKELY_JUMPS * (probabilities[MODEL_JUMPS] + probabilities[MODEL_DRIFT]);
}

/* Returns why a shift is weak, or NULL. */
static const char *weakness_of(const shift_result *result, int32_t node)
{
    const binary_tree *tree = &result->set.trees[0].binary;
    if (result->differ < DIFFER_CLAIMED_AT)
        return "the tree could also have grown without any shift";
    if (tree->nodes[node].tips == 1)
        return "this shift rests on one long branch that never split, which relatives that are "
               "extinct or missing could also explain";
    if (tree->tips - tree->nodes[node].tips <= FEW_TIPS)
        return "this subclade is nearly the whole tree, so the few tips outside it may instead be "
               "the unusual ones; if they are an outgroup, remove them with the option drop";
    return is_gradual(result) ? "this subclade stands out, but probably not because of one event"
                              : NULL;
}

status_note judge_shift(phylonn_context *ctx, const shift_result *result, int32_t node,
                        text_buffer *room)
{
    if (!node || result->status != STATUS_OK)
        return (status_note){result->status, text_string(&result->reason)};
    /* Every shift comes from the model `jumps`, however improbable that is. */
    const lineage_posterior *jumps = &result->posteriors[0][MODEL_JUMPS];
    const int rate = model_quantity_named(jumps->model, "jump");
    text_truncate(room, 0);
    if (posterior_edge_share(jumps, rate) > CROWDED_EDGE && note_edge(ctx, jumps, rate, room))
        return (status_note){STATUS_BOUNDARY, text_string(room)};
    const char *weakness = weakness_of(result, node);
    return (status_note){weakness ? STATUS_WEAK : STATUS_OK, weakness};
}

static void find_objection(phylonn_context *ctx, shift_result *result)
{
    text_buffer *reason = &result->reason;
    if (result->checks.timing_p <= REJECTED_AT)
        text_printf(ctx, reason, TIMING_MISFIT "%s", result->checks.timing_cause);
    if (result->checks.shape_p <= REJECTED_AT)
        text_add_remark(ctx, reason,
                        "one subclade stands out more than it does in trees that are simulated "
                        "from these rates");
    result->status = reason->length ? STATUS_INADEQUATE : STATUS_OK;
    for (int m = 0; m < NAMED_MODELS && result->status == STATUS_OK; m++) {
        const lineage_posterior *posterior = &result->posteriors[0][m];
        if (result->mean_probabilities[m] < LIKELY_MODEL) continue;
        for (int i = 0; i < posterior->model->parameter_count; i++)
            if (note_edge(ctx, posterior, i, reason)) result->status = STATUS_BOUNDARY;
    }
}

static void describe_shifts(phylonn_context *ctx, shift_result *result)
{
    text_buffer *verdict = &result->verdict;
    const long long count = (long long)result->shift_count;
    const bool is_sure = result->differ >= DIFFER_CLAIMED_AT;
    if (count)
        text_printf(ctx, verdict, is_sure ? " %lld %s found." : " %lld %s possible.", count,
                    plural(count, "shift is", "shifts are"));
    else if (result->weights[MODEL_JUMPS] == 0)
        text_add(ctx, verdict, " Only the model jumps can place a shift on a branch.");
    else if (is_sure)
        text_add(ctx, verdict, " No single branch stands out as the place of a shift.");
    const state_tree *tree = &result->set.trees[0];
    if ((count || is_sure) && tree->sampling.zone_count == 1 &&
        tree->sampling.zones->chances[0] < 0.9)
        text_add_remark(ctx, &result->set.remarks,
                        "a subclade that was sampled more completely than the rest looks faster; "
                        "if sampling was uneven, describe it with the option clade_species");
    if ((count || is_sure) && 50 * result->set.group->dated.empty_branches > tree->binary.tips)
        text_add_remark(ctx, &result->set.remarks,
                        "a polytomy counts as several splits at one moment, which looks like fast "
                        "speciation; do not trust a shift that is next to one");
    const double *probabilities = result->mean_probabilities;
    if (!(count || is_sure) || probabilities[MODEL_DRIFT] <= probabilities[MODEL_JUMPS]) return;
    text_add(ctx, verdict,
             is_gradual(result) ? " The change was probably gradual."
                                : " The change may have been gradual.");
    text_add_remark(ctx, &result->set.remarks,
                    "many small changes of rate explain the tree better than a few large ones, so "
                    "the change may have been gradual");
}

void judge_shifts(phylonn_context *ctx, shift_result *result)
{
    text_buffer *verdict = &result->verdict;
    find_objection(ctx, result);
    if (isnan(result->differ)) {
        text_add(ctx, verdict,
                 result->weights[MODEL_UNIFORM] > 0
                     ? "All lineages were assumed to be alike."
                     : "Rates were assumed to differ between lineages.");
    } else {
        text_add(ctx, verdict,
                 result->differ >= DIFFER_CLAIMED_AT
                     ? "Rates differ between lineages (probability "
                     : "The tree does not show that rates differ between lineages (the "
                       "probability that they do is ");
        add_probability(ctx, verdict, result->differ);
        text_add(ctx, verdict, ").");
    }
    describe_shifts(ctx, result);
    if (result->mean_probabilities[SLOWDOWN] > 0.5)
        text_add_remark(ctx, &result->set.remarks,
                        "speciation seems to have slowed sharply in all lineages, as in a clade "
                        "that is full; the command estimate can test for such a limit");
    if (result->status == STATUS_INADEQUATE)
        text_add(ctx, verdict, " But the checks of fit reject these models.");
}
