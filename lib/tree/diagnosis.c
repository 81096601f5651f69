#include "tree/diagnosis.h"

#include <math.h>
#include <string.h>

enum { TIPS_NAMED = 3, MOST_DECIMALS_BLAMED = 6 };

void name_node(phylonn_context *ctx, const phylonn_tree *tree, int64_t node, text_buffer *note)
{
    if (tree->nodes[node].children) text_add(ctx, note, "a clade that holds ");
    while (tree->nodes[node].children) node++;
    const char *label = phylonn_tree_label(tree, node);
    text_printf(ctx, note, "%.80s", *label ? label : "an unnamed tip");
}

/* A decimal comma cuts a length in two, and its decimals become a tip without a length. */
static bool is_like_decimals(const phylonn_tree *tree, int64_t node)
{
    const char *label = phylonn_tree_label(tree, node);
    return isnan(tree->nodes[node].length) && *label && !label[strspn(label, "0123456789")];
}

/* Counts the branches below `crown` that have no length, and sets `*first` to the first of them. */
static int64_t count_absent(const phylonn_tree *tree, int64_t crown, int64_t *first)
{
    int64_t absent = 0;
    *first = crown;
    for (int64_t i = crown + 1; i < tree->node_count; i++)
        if (isnan(tree->nodes[i].length) && ++absent == 1) *first = i;
    return absent;
}

static void explain_absent(phylonn_context *ctx, const phylonn_tree *tree, int64_t crown,
                           text_buffer *note)
{
    int64_t node;
    const int64_t absent = count_absent(tree, crown, &node),
                  branches = tree->node_count - crown - 1;
    if (absent == branches) {
        text_add(ctx, note,
                 "the tree has no branch lengths, and rates need a dated tree; date it first (with "
                 "BEAST, treePL or ape's chronos, for example)");
        return;
    }
    text_printf(
        ctx, note,
        "the length is missing from %lld of the %lld branches, the first of which leads to ",
        (long long)absent, (long long)branches);
    name_node(ctx, tree, node, note);
    text_add(ctx, note,
             is_like_decimals(tree, node)
                 ? "; if the file has decimal commas, save it with decimal points"
                 : "; every branch needs its length in time");
}

phylonn_status refuse_decimal_commas(phylonn_context *ctx, const phylonn_tree *tree)
{
    int64_t first;
    const int64_t absent = count_absent(tree, 0, &first);
    if (absent == 0 || absent == tree->node_count - 1 || !is_like_decimals(tree, first))
        return PHYLONN_OK;
    text_buffer cause = {0};
    explain_absent(ctx, tree, 0, &cause);
    phylonn_status status = text_status(ctx, &cause);
    if (status == PHYLONN_OK) status = ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s", cause.data);
    text_release(&cause);
    return status;
}

/* Returns the decimals that the lengths were printed with, if rounding there explains `gap`, and
 * otherwise -1. */
static int decimals_to_blame(const phylonn_tree *tree, const tree_survey *survey, double gap)
{
    int decimals = 0;
    double scale = 1;
    for (int64_t i = survey->crown + 1; i < tree->node_count; i++) {
        double length = tree->nodes[i].length;
        while (fabs(length * scale - round(length * scale)) > 1e-6) {
            if (++decimals > MOST_DECIMALS_BLAMED) return -1;
            scale *= 10;
        }
    }
    double typical_height = 2 * log2((double)tree->tips);
    return gap * scale <= typical_height && gap < 0.05 * survey->deepest ? decimals : -1;
}

static int64_t name_worst_tips(phylonn_context *ctx, const phylonn_tree *tree,
                               const tree_survey *survey, double allowed, text_buffer *note)
{
    int64_t worst[TIPS_NAMED + 1], early = 0;
    for (int64_t i = survey->crown; i < tree->node_count; i++) {
        if (tree->nodes[i].children || survey->deepest - survey->depths[i] <= allowed) continue;
        int64_t at = MIN(early, TIPS_NAMED);
        for (; at > 0 && survey->depths[i] < survey->depths[worst[at - 1]]; at--)
            worst[at] = worst[at - 1];
        worst[at] = i;
        early++;
    }
    text_printf(ctx, note, "the tree is not ultrametric: %lld of %lld tips %s before the present (",
                (long long)early, (long long)tree->tips, plural(early, "ends", "end"));
    for (int64_t i = 0; i < MIN(early, TIPS_NAMED); i++) {
        name_node(ctx, tree, worst[i], note);
        text_printf(ctx, note, " by %.3g, ", survey->deepest - survey->depths[worst[i]]);
    }
    text_printf(ctx, note, "where the crown age is %.4g). ", survey->deepest);
    return early;
}

static void explain_gap(phylonn_context *ctx, const phylonn_tree *tree, const tree_survey *survey,
                        double allowed, text_buffer *note)
{
    int64_t early = name_worst_tips(ctx, tree, survey, allowed, note), level = tree->tips - early;
    double gap = survey->deepest - survey->shallowest, enough = 1.1 * gap / survey->deepest;
    int decimals = decimals_to_blame(tree, survey, gap);
    if (decimals >= 0) {
        text_printf(ctx, note,
                    "The likely cause is that the lengths were rounded to %d %s. Save the tree "
                    "with more digits, or set the option tolerance to %.2g",
                    decimals, plural(decimals, "decimal", "decimals"), enough);
    } else if (is_like_fossil_tree(level, tree->tips)) {
        text_add(ctx, note,
                 "They look like fossil or extinct tips. Keep only the living species, with "
                 "--drop-extinct (drop_extinct in R and Python)");
        if (enough < 0.05)
            text_printf(ctx, note,
                        ". If they are living, their dates are wrong: correct them, or set the "
                        "option tolerance to %.2g",
                        enough);
    } else {
        text_add(ctx, note,
                 "It looks like an undated phylogram, so date it first (with phylonn's date, BEAST "
                 "or treePL, for example). If it is dated, with fossil tips or tips sampled "
                 "through time, keep only the living species, with --drop-extinct");
    }
}

bool diagnose_unusable(phylonn_context *ctx, const phylonn_tree *tree, const tree_survey *survey,
                       double tolerance, int64_t min_tips, text_buffer *note)
{
    double allowed = tolerance * fabs(survey->deepest);
    bool negative =
        survey->most_negative >= 0 && tree->nodes[survey->most_negative].length < -allowed;
    bool has_gap = survey->deepest - survey->shallowest > allowed;
    if (survey->absent_lengths) {
        explain_absent(ctx, tree, survey->crown, note);
    } else if (tree->tips < min_tips) {
        text_printf(ctx, note, "the tree has only %lld %s, and at least %lld are needed",
                    (long long)tree->tips, plural(tree->tips, "tip", "tips"), (long long)min_tips);
    } else if (survey->deepest == 0 && survey->total_length == 0) {
        text_add(ctx, note, "every branch length is zero, and rates need a dated tree");
    } else if (!isfinite(survey->total_length) ||
               !(fabs(survey->deepest) < 1e100 && (negative || survey->deepest > 1e-100))) {
        text_add(ctx, note,
                 "the crown age is outside 1e-100 to 1e100; give the branch lengths in another "
                 "unit of time");
    } else if (negative || has_gap) {
        if (has_gap && survey->deepest > 0) explain_gap(ctx, tree, survey, allowed, note);
        if (!negative) return true;
        text_begin_remark(ctx, note);
        text_printf(ctx, note, "a negative branch length (%.3g) makes ",
                    tree->nodes[survey->most_negative].length);
        name_node(ctx, tree, survey->most_negative, note);
        text_add(ctx, note,
                 " older than its ancestor. This can happen in the summary tree of a posterior "
                 "sample; summarise the sample again, with common-ancestor heights");
    } else {
        return false;
    }
    return true;
}
