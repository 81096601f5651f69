/* Unrelated sequences show in the tree, at the ends of very long branches. */
#include "core/memory.h"
#include "sequence/infer/screen/misfits.h"

#include <stdlib.h>

typedef struct branch {
    double length;
    int32_t node; /* below it */
} branch;

static int longest_first(const void *left, const void *right)
{
    const branch *a = left, *b = right;
    if (a->length != b->length) return a->length < b->length ? 1 : -1;
    return a->node - b->node;
}

/* Sorts the branches, and returns how many of them stand out: each is over one substitution per
 * site, and longer than all the ordinary branches together. Real groups may lie that far apart, so
 * if the longest is a group's, it must leave almost no trace of kinship. */
static int32_t sort_branches(const leaf_tree *tree, branch *branches)
{
    const int32_t count = tree->count - 1;
    double rest = 0;
    for (int32_t i = 0; i < count; i++) {
        branches[i] = (branch){MAX(tree->nodes[i].length, 0), i};
        rest += branches[i].length;
    }
    qsort(branches, (size_t)count, sizeof *branches, longest_first);
    if (branches[0].node >= tree->leaves && branches[0].length < 3) return 0;
    int32_t standing_out = 0;
    for (int32_t i = 0; i < tree->leaves / 3; i++) {
        rest -= branches[i].length;
        if (branches[i].length > MAX(1, rest)) standing_out = i + 1;
    }
    return standing_out;
}

/* Marks the leaves on the smaller side of the branch above `node`. `is_below` is scratch. */
static void mark_smaller_side(const leaf_tree *tree, int32_t node, bool *is_below, bool *is_marked)
{
    int32_t below = 0;
    for (int32_t i = tree->count - 1; i >= 0; i--) {
        const int32_t parent = tree->nodes[i].parent;
        is_below[i] = i == node || (parent >= 0 && is_below[parent]);
        below += is_below[i] && i < tree->leaves;
    }
    for (int32_t i = 0; i < tree->leaves; i++)
        is_marked[i] |= is_below[i] == (2 * below <= tree->leaves);
}

/* A saturated branch has so many substitutions that little trace of kinship is left. Even old
 * families of proteins have far fewer such branches than sequences. */
static bool remark_on_saturation(phylonn_context *ctx, const leaf_tree *tree)
{
    enum { SATURATED_LENGTH = 2, FEWEST_BRANCHES = 3 };
    int32_t saturated = 0;
    for (int32_t i = 0; i < tree->count - 1; i++)
        saturated += tree->nodes[i].length > SATURATED_LENGTH;
    if (saturated < FEWEST_BRANCHES || 2 * saturated < tree->leaves) return false;
    ctx_remark(ctx,
               "%d of the %d branches have over %d substitutions per site, so the tree means "
               "little; are the sequences unaligned, or unrelated?",
               saturated, tree->count - 1, SATURATED_LENGTH);
    return true;
}

phylonn_status remark_on_long_branches(phylonn_context *ctx, const phylonn_alignment *alignment,
                                       const leaf_tree *tree)
{
    if (remark_on_saturation(ctx, tree)) return PHYLONN_OK;
    branch *branches = mem_alloc(ctx, tree->count, sizeof *branches);
    bool *is_marked = branches ? mem_zeroed(ctx, tree->leaves + tree->count, sizeof(bool)) : NULL;
    if (!is_marked) {
        mem_free(branches);
        return PHYLONN_ERR_MEMORY;
    }
    const int32_t count = sort_branches(tree, branches);
    for (int32_t i = 0; i < count; i++)
        mark_smaller_side(tree, branches[i].node, is_marked + tree->leaves, is_marked);
    listed_names found;
    list_names(alignment, is_marked, &found);
    if (count)
        ctx_remark(
            ctx,
            "the %s of %s %s over half of the tree's total length; %s misaligned, or unrelated?",
            plural(count, "branch", "branches"), found.text, plural(count, "is", "are"),
            plural(found.count, "is it", "are they"));
    mem_free(branches);
    mem_free(is_marked);
    return PHYLONN_OK;
}
