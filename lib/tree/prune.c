#include "tree/prune.h"

#include "core/memory.h"
#include "tree/builder.h"

#include <math.h>

void pruning_release(pruning *cuts)
{
    text_release(&cuts->drop.text);
    text_release(&cuts->clade.text);
    mem_free(cuts->drop.names);
    mem_free(cuts->clade.names);
    *cuts = (pruning){0};
}

typedef struct node_fate {
    int32_t staying, named; /* tips below it that stay, and that the clade's list names */
    int32_t living;         /* tips below it that are not extinct, whether they stay or not */
    int32_t branches;       /* children that keep a tip */
} node_fate;

/* Sets `staying`, `named` and `living` at the tips, and names the extinct ones in the tree's note.
 */
static phylonn_status mark_tips(phylonn_context *ctx, const pruning *cuts, phylonn_tree *tree,
                                node_fate *fates)
{
    bool *is_dropped = mem_zeroed(ctx, 3 * tree->node_count, sizeof *is_dropped);
    if (!is_dropped) return PHYLONN_ERR_MEMORY;
    bool *is_named = is_dropped + tree->node_count, *is_extinct = is_named + tree->node_count;
    phylonn_status status = name_list_mark(ctx, &cuts->drop, tree, is_dropped);
    if (status == PHYLONN_OK) status = name_list_mark(ctx, &cuts->clade, tree, is_named);
    if (status == PHYLONN_OK && cuts->drops_extinct)
        status = mark_extinct_tips(ctx, tree, cuts->tolerance, is_dropped, is_extinct, &tree->note);
    for (int64_t i = 0; i < tree->node_count; i++) {
        fates[i].living = !tree->nodes[i].children && !is_extinct[i];
        fates[i].staying = fates[i].living && !is_dropped[i];
        fates[i].named = is_named[i];
    }
    mem_free(is_dropped);
    return status;
}

/* Sums the counts up the tree. Returns the first node with two branches that stay, at or below the
 * named tips' common ancestor, or -1 if there is none. */
static int64_t find_crown(const phylonn_tree *tree, node_fate *fates)
{
    for (int64_t i = tree->node_count - 1; i > 0; i--) {
        node_fate *parent = &fates[tree->nodes[i].parent];
        parent->staying += fates[i].staying;
        parent->living += fates[i].living;
        parent->named += fates[i].named;
        parent->branches += fates[i].staying > 0;
    }
    int64_t top = 0;
    for (int64_t i = 0; fates[0].named && i < tree->node_count; i++)
        if (fates[i].named == fates[0].named) top = i;
    if (fates[top].staying < 2) return -1;
    int64_t crown = top;
    while (fates[crown].branches < 2) crown++;
    return crown;
}

/* Without its extinct relatives, a clade's stem reaches back to the last split from a living one,
 * or else to the start of the tree. */
static double living_stem(const phylonn_tree *tree, int64_t crown, const node_fate *fates)
{
    double stem = tree->nodes[crown].length;
    for (int64_t up = tree->nodes[crown].parent; up >= 0 && fates[up].living == fates[crown].living;
         up = tree->nodes[up].parent)
        if (!isnan(tree->nodes[up].length)) stem += tree->nodes[up].length;
    return isinf(stem) ? (double)NAN : stem;
}

static phylonn_status prune(phylonn_context *ctx, const pruning *cuts, phylonn_tree *tree,
                            node_fate *fates)
{
    RETURN_IF_FAILED(mark_tips(ctx, cuts, tree, fates));
    const int64_t crown = find_crown(tree, fates);
    if (crown < 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "fewer than two tips are left once the unwanted tips are dropped");
    if (cuts->drops_extinct) tree->nodes[crown].length = living_stem(tree, crown, fates);
    for (int64_t i = crown; i < tree->node_count; i++)
        tree->nodes[i].children = fates[i].staying ? fates[i].branches : DROPPED_NODE;
    return tree_splice(ctx, tree, crown);
}

phylonn_status pruning_apply(phylonn_context *ctx, const pruning *cuts, phylonn_tree *tree)
{
    node_fate *fates = mem_zeroed(ctx, tree->node_count, sizeof *fates);
    phylonn_status status = fates ? prune(ctx, cuts, tree, fates) : PHYLONN_ERR_MEMORY;
    mem_free(fates);
    return status;
}
