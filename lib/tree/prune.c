#include "tree/prune.h"

#include "core/memory.h"
#include "tree/extinct.h"

#include <math.h>

phylonn_status pruning_parse(phylonn_context *ctx, const char *drop, const char *clade,
                             pruning *cuts)
{
    RETURN_IF_FAILED(name_list_parse(ctx, "drop", drop, &cuts->drop));
    RETURN_IF_FAILED(name_list_parse(ctx, "clade", clade, &cuts->clade));
    if (cuts->clade.count != 1) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "a clade needs two tips or more, whose common ancestor is its crown");
}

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
    int32_t place;          /* in the new tree, of it or its nearest ancestor there */
    double above;           /* length from that ancestor, if the node itself is passed through */
    bool is_inside;
} node_fate;

/* Sets `staying`, `named` and `living` at the tips, and names the extinct ones in `note`. */
static phylonn_status mark_tips(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                                node_fate *fates, text_buffer *note)
{
    bool *is_dropped = mem_zeroed(ctx, 3 * tree->node_count, sizeof *is_dropped);
    if (!is_dropped) return PHYLONN_ERR_MEMORY;
    bool *is_named = is_dropped + tree->node_count, *is_extinct = is_named + tree->node_count;
    phylonn_status status = name_list_mark(ctx, &cuts->drop, tree, is_dropped);
    if (status == PHYLONN_OK) status = name_list_mark(ctx, &cuts->clade, tree, is_named);
    if (status == PHYLONN_OK && cuts->drops_extinct)
        status = mark_extinct_tips(ctx, tree, cuts->tolerance, is_dropped, is_extinct, note);
    for (int64_t i = 0; i < tree->node_count; i++) {
        fates[i].living = !tree->nodes[i].children && !is_extinct[i];
        fates[i].staying = fates[i].living && !is_dropped[i];
        fates[i].named = is_named[i];
    }
    mem_free(is_dropped);
    return status;
}

/* The first node with two branches that stay, at or below the named tips' common ancestor. */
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

/* Writes the nodes that stay into `out`, joining the branches of a node that is left with one
 * child. Nodes only move towards the front, so the new tree may overwrite the old. */
static void rebuild(const phylonn_tree *tree, int64_t crown, node_fate *fates, phylonn_tree *out)
{
    const int64_t end = tree->node_count;
    int64_t count = 0;
    for (int64_t i = crown; i < end; i++) {
        tree_node node = tree->nodes[i];
        node_fate *fate = &fates[i];
        const node_fate *parent = i > crown ? &fates[node.parent] : NULL;
        fate->is_inside = fate->staying > 0 && (!parent || parent->is_inside);
        if (!fate->is_inside) continue;
        node.length += parent ? parent->above : 0;
        node.parent = parent ? parent->place : -1;
        fate->place = node.parent;
        node.children = fate->branches;
        fate->above = fate->branches == 1 ? node.length : 0;
        if (fate->branches == 1) continue;
        fate->place = (int32_t)count;
        out->nodes[count++] = node;
    }
    out->node_count = count;
    out->tips = fates[crown].staying;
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

static phylonn_status prune(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                            node_fate *fates, phylonn_tree *out)
{
    const bool is_shapeless = tree->shapeless;
    if (out != tree) {
        tree_clear(out);
        RETURN_IF_FAILED(tree_copy_node_texts(ctx, tree, out));
        RETURN_IF_FAILED(tree_copy_details(ctx, tree, out));
        RETURN_IF_FAILED(MEM_RESERVE(ctx, out->nodes, tree->node_count));
    }
    RETURN_IF_FAILED(mark_tips(ctx, cuts, tree, fates, &out->note));
    int64_t crown = find_crown(tree, fates);
    if (crown < 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "fewer than two tips are left after dropping");
    const double stem =
        cuts->drops_extinct ? living_stem(tree, crown, fates) : tree->nodes[crown].length;
    rebuild(tree, crown, fates, out);
    out->nodes[0].length = stem;
    out->shapeless = is_shapeless;
    return PHYLONN_OK;
}

phylonn_status pruning_apply(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                             phylonn_tree *out)
{
    node_fate *fates = mem_zeroed(ctx, tree->node_count, sizeof *fates);
    phylonn_status status = fates ? prune(ctx, cuts, tree, fates, out) : PHYLONN_ERR_MEMORY;
    mem_free(fates);
    return status;
}
