/* Branches with two numbers. Some programs write `:support:length`, but Rich Newick writes
 * `:length:support`, so the tree as a whole must show which is meant. */
#include "core/memory.h"
#include "core/number.h"
#include "tree/formats/dialects.h"

#include <math.h>

/* What one of the two numbers would make of the tree. */
typedef struct reading {
    double tip_gap; /* as lengths: between the tips' depths, over the greatest */
    bool is_like_supports;
} reading;

static void swap_numbers(second_number *seconds, int64_t count, phylonn_tree *tree)
{
    for (int64_t i = 0; i < count; i++) {
        const double length = tree->nodes[seconds[i].node].length;
        tree->nodes[seconds[i].node].length = seconds[i].value;
        seconds[i].value = length;
    }
}

static double tip_gap(const phylonn_tree *tree, double *depths)
{
    if (!tree_find_depths(tree, depths)) return INFINITY;
    double deepest = -INFINITY, shallowest = INFINITY;
    for (int64_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].children) continue;
        deepest = fmax(deepest, depths[i]);
        shallowest = fmin(shallowest, depths[i]);
    }
    return deepest > 0 ? (deepest - shallowest) / deepest : (double)INFINITY;
}

/* Supports run up to 1 or to 100, and are in the upper half of that range on average. */
static bool is_like_supports(const second_number *seconds, int64_t count, const phylonn_tree *tree)
{
    double sum = 0, most = 0, given = 0;
    for (int64_t i = 0; i < count; i++) {
        const double value = tree->nodes[seconds[i].node].length;
        if (isnan(value)) continue;
        sum += value;
        most = fmax(most, value);
        given++;
    }
    return given == 0 || (most <= 100 && sum / given >= (most <= 1 ? 0.5 : 50));
}

/* Judges the numbers that the tree holds, and then swaps them for the others. */
static reading judge_and_swap(second_number *seconds, int64_t count, phylonn_tree *tree,
                              double *depths)
{
    const reading judged = {tip_gap(tree, depths), is_like_supports(seconds, count, tree)};
    swap_numbers(seconds, count, tree);
    return judged;
}

static bool is_alone_ultrametric(reading first, reading second)
{
    return first.tip_gap <= 0.01 && second.tip_gap > 10 * first.tip_gap + 1e-9;
}

static void keep_supports(phylonn_context *ctx, const second_number *supports, int64_t count,
                          phylonn_tree *tree)
{
    for (int64_t i = 0; i < count; i++) {
        const tree_node *node = &tree->nodes[supports[i].node];
        if (!node->children || node->label >= 0 || isnan(supports[i].value)) continue;
        char digits[NUMBER_SIZE];
        tree_set_label(ctx, tree, supports[i].node, digits,
                       number_format(digits, supports[i].value));
    }
}

phylonn_status choose_lengths(phylonn_context *ctx, second_number *seconds, int64_t count,
                              phylonn_tree *tree)
{
    double *depths = mem_alloc(ctx, tree->node_count, sizeof *depths);
    if (!depths) return PHYLONN_ERR_MEMORY;
    const reading first = judge_and_swap(seconds, count, tree, depths);
    const reading second = judge_and_swap(seconds, count, tree, depths);
    mem_free(depths);

    bool length_is_second = is_alone_ultrametric(second, first);
    if (!length_is_second && !is_alone_ultrametric(first, second)) {
        if (first.is_like_supports == second.is_like_supports)
            return ctx_fail(
                ctx, PHYLONN_ERR_FORMAT,
                "the branches have a second colon, and it is unclear whether they are written as "
                ":support:length or :length:support; save the tree with lengths alone");
        length_is_second = first.is_like_supports;
        text_begin_remark(ctx, &tree->note);
        text_printf(ctx, &tree->note,
                    "branches with two numbers were read as %s, because the sizes of the numbers "
                    "suggest that order",
                    length_is_second ? ":support:length" : ":length:support");
    }
    if (length_is_second) swap_numbers(seconds, count, tree);
    keep_supports(ctx, seconds, count, tree);
    RETURN_IF_FAILED(text_status(ctx, &tree->note));
    return text_status(ctx, &tree->labels);
}
