/* Finds the extinct tips of a dated tree, for a pruning that drops them. */
#include "core/memory.h"
#include "tree/diagnosis.h"
#include "tree/prune.h"

#include <math.h>

/* A tip that misses the present by less than this share of the crown age may well be living. */
static const double near_present = 0.01;

typedef struct census {
    int64_t living, extinct, nearly_living;
    int64_t ancestors; /* sampled ones, written as named nodes with one child */
    double crown_age, living_crown_age;
} census;

/* The first and last of some tips, whose common ancestor is that of them all. */
typedef struct tip_span {
    int64_t first, last;
} tip_span;

static void extend_span(tip_span *span, int64_t tip)
{
    if (span->first == 0) span->first = tip;
    span->last = tip;
}

/* In preorder, the first ancestor of the last tip that is not after the first tip holds both. */
static int64_t common_ancestor(const phylonn_tree *tree, tip_span span)
{
    while (span.last > span.first) span.last = tree->nodes[span.last].parent;
    return span.last;
}

static census take_census(const phylonn_tree *tree, const double *depths, double tolerance,
                          const bool *is_dropped, bool *is_extinct)
{
    double present = -INFINITY;
    tip_span all = {0}, living = {0};
    for (int64_t i = 1; i < tree->node_count; i++) {
        if (tree->nodes[i].children || is_dropped[i]) continue;
        present = fmax(present, depths[i]);
        extend_span(&all, i);
    }
    census found = {.crown_age = present - depths[common_ancestor(tree, all)]};
    for (int64_t i = 1; i < tree->node_count; i++) {
        const tree_node *node = &tree->nodes[i];
        found.ancestors += node->children == 1 && node->label >= 0;
        if (node->children || is_dropped[i]) continue;
        const double gap = present - depths[i];
        is_extinct[i] = gap > tolerance * fabs(found.crown_age);
        found.extinct += is_extinct[i];
        found.nearly_living += is_extinct[i] && gap < near_present * found.crown_age;
        found.living += !is_extinct[i];
        if (!is_extinct[i]) extend_span(&living, i);
    }
    found.living_crown_age = present - depths[common_ancestor(tree, living)];
    return found;
}

static void name_extinct_tips(phylonn_context *ctx, const phylonn_tree *tree,
                              const bool *is_extinct, int64_t count, text_buffer *note)
{
    for (int64_t i = 0, named = 0; named < MIN(count, MOST_TIPS_LISTED); i++) {
        if (!is_extinct[i]) continue;
        if (named++) text_add(ctx, note, ", ");
        name_node(ctx, tree, i, note);
    }
    if (count > MOST_TIPS_LISTED)
        text_printf(ctx, note, " and %lld more", (long long)(count - MOST_TIPS_LISTED));
}

static void describe(phylonn_context *ctx, const phylonn_tree *tree, const census *found,
                     const bool *is_extinct, text_buffer *note)
{
    const long long tips = found->living + found->extinct;
    text_begin_remark(ctx, note);
    text_printf(ctx, note, "%lld of %lld tips were dropped as extinct (", (long long)found->extinct,
                tips);
    name_extinct_tips(ctx, tree, is_extinct, found->extinct, note);
    text_add(ctx, note, ")");
    if (found->ancestors)
        text_printf(ctx, note, ", along with %lld sampled %s", (long long)found->ancestors,
                    plural(found->ancestors, "ancestor", "ancestors"));
    if (found->living_crown_age != found->crown_age)
        text_printf(ctx, note, ", so the crown age is %.4g and not %.4g", found->living_crown_age,
                    found->crown_age);
    if (!is_like_fossil_tree(found->living, tips)) {
        text_begin_remark(ctx, note);
        text_printf(ctx, note,
                    "only %lld tips reach the present; if the tree is an undated phylogram, they "
                    "do so by chance, and the result means nothing",
                    (long long)found->living);
    }
    if (found->nearly_living) {
        text_begin_remark(ctx, note);
        text_printf(ctx, note,
                    "%lld of the dropped tips missed the present by under %g%% of the crown age, "
                    "so they may be living; date the tree if it is undated, or raise the option "
                    "tolerance if its lengths are rounded",
                    (long long)found->nearly_living, 100 * near_present);
    }
}

phylonn_status mark_extinct_tips(phylonn_context *ctx, const phylonn_tree *tree, double tolerance,
                                 const bool *is_dropped, bool *is_extinct, text_buffer *note)
{
    double *depths = mem_alloc(ctx, tree->node_count, sizeof *depths);
    if (!depths) return PHYLONN_ERR_MEMORY;
    census found = {0};
    if (tree_find_depths(tree, depths))
        found = take_census(tree, depths, tolerance, is_dropped, is_extinct);
    mem_free(depths);
    if (found.extinct == 0) return PHYLONN_OK;
    /* In a phylogram, the longest path ends in one tip or in copies of it. */
    if (found.living_crown_age <= tolerance * fabs(found.crown_age))
        return ctx_fail(
            ctx, PHYLONN_ERR_FORMAT,
            "the tree has %lld tips, but only one lineage reaches the present, so dropping the "
            "extinct tips leaves no tree. If this is an undated phylogram, date it first",
            (long long)(found.living + found.extinct));
    describe(ctx, tree, &found, is_extinct, note);
    return text_status(ctx, note);
}
