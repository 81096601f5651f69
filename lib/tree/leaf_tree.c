#include "tree/leaf_tree.h"

#include "core/memory.h"
#include "core/number.h"
#include "tree/builder.h"
#include "tree/tip_names.h"

#include <math.h>

void leaf_tree_release(leaf_tree *tree)
{
    mem_free(tree->nodes);
    *tree = (leaf_tree){0};
}

phylonn_status leaf_tree_begin(phylonn_context *ctx, leaf_tree *tree, int64_t leaves)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tree->nodes, 2 * leaves));
    tree->leaves = tree->count = (int32_t)leaves;
    for (int64_t i = 0; i < leaves; i++) tree->nodes[i] = (leaf_node){NAN, NAN, -1};
    return PHYLONN_OK;
}

int32_t leaf_tree_join(leaf_tree *tree, const int32_t *children, const double *lengths, int count)
{
    for (int i = 0; i < count; i++) {
        tree->nodes[children[i]].parent = tree->count;
        tree->nodes[children[i]].length = lengths[i];
    }
    tree->nodes[tree->count] = (leaf_node){NAN, NAN, -1};
    return tree->count++;
}

phylonn_status leaf_tree_copy(phylonn_context *ctx, const leaf_tree *tree, leaf_tree *out)
{
    RETURN_IF_FAILED(leaf_tree_begin(ctx, out, tree->leaves));
    memcpy(out->nodes, tree->nodes, (size_t)tree->count * sizeof *tree->nodes);
    out->count = tree->count;
    return PHYLONN_OK;
}

/* What remains below a node. */
typedef struct remnant {
    int32_t branches; /* its children that lead to a leaf that is kept */
    int32_t top;      /* the highest node of the copy */
} remnant;

phylonn_status leaf_tree_drop(phylonn_context *ctx, const leaf_tree *tree, const bool *is_dropped,
                              leaf_tree *out)
{
    int32_t leaves = 0;
    for (int32_t i = 0; i < tree->leaves; i++) leaves += !is_dropped[i];
    RETURN_IF_FAILED(leaf_tree_begin(ctx, out, leaves));
    remnant *below = mem_zeroed(ctx, tree->count, sizeof *below);
    if (!below) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0, kept = 0; i < tree->count; i++) {
        if (i < tree->leaves && !is_dropped[i]) below[i] = (remnant){1, kept++};
        if (below[i].branches > 1) below[i].top = leaf_tree_join(out, NULL, NULL, 0);
        const int32_t parent = tree->nodes[i].parent;
        if (parent >= 0 && below[i].branches)
            below[parent] = (remnant){below[parent].branches + 1, below[i].top};
    }
    for (int32_t i = tree->count - 2; i >= 0; i--) {
        if (!below[i].branches) continue;
        const leaf_node *from = &tree->nodes[i];
        leaf_node *to = &out->nodes[below[i].top];
        if (below[from->parent].branches > 1)
            *to = (leaf_node){from->length, NAN, below[from->parent].top};
        else
            to->length += from->length;
    }
    mem_free(below);
    return PHYLONN_OK;
}

/* The node before the top is always one of its children, and an inner one. */
void leaf_tree_unroot(leaf_tree *tree)
{
    const int32_t top = tree->count - 1;
    int32_t children = 0, other = 0;
    for (int32_t i = 0; i < top - 1; i++) {
        if (tree->nodes[i].parent != top) continue;
        children++;
        other = i;
    }
    if (children != 1) return;
    tree->nodes[other].length += tree->nodes[top - 1].length;
    tree->nodes[other].parent = top - 1;
    tree->nodes[top - 1] = tree->nodes[top];
    tree->count--;
}

void label_with_support(phylonn_context *ctx, phylonn_tree *tree, int64_t node, double support)
{
    char digits[NUMBER_SIZE];
    tree_set_label(ctx, tree, node, digits, number_format(digits, round(1000 * support) / 1000));
}

phylonn_status leaf_tree_export(phylonn_context *ctx, const leaf_tree *tree,
                                const char *const *names, phylonn_tree *out)
{
    RETURN_IF_FAILED(tree_begin(ctx, out, tree->count));
    for (int32_t i = 0; i < tree->count; i++) {
        const leaf_node *node = &tree->nodes[i];
        out->nodes[i].parent = node->parent;
        out->nodes[i].length = node->length;
        if (i < tree->leaves)
            tree_set_label(ctx, out, i, names[i], (int64_t)strlen(names[i]));
        else if (!isnan(node->support))
            label_with_support(ctx, out, i, node->support);
    }
    return tree_finish(ctx, out, tree->count - 1);
}

static void copy_inner_nodes(const phylonn_tree *tree, int32_t *places, leaf_tree *out)
{
    for (int64_t i = tree->node_count - 1; i >= 0; i--) {
        if (tree->nodes[i].children == 1) places[i] = places[i + 1];
        if (tree->nodes[i].children > 1) places[i] = leaf_tree_join(out, NULL, NULL, 0);
    }
    for (int64_t i = 1; i < tree->node_count; i++) {
        const tree_node *node = &tree->nodes[i];
        leaf_node *to = &out->nodes[places[i]];
        if (places[i] != places[node->parent])
            *to = (leaf_node){node->length, NAN, places[node->parent]};
        else if (to->parent >= 0)
            to->length += node->length;
    }
}

phylonn_status leaf_tree_import(phylonn_context *ctx, const phylonn_tree *tree,
                                const char *const *names, int64_t count, leaf_tree *out)
{
    RETURN_IF_FAILED(leaf_tree_begin(ctx, out, tree->tips));
    int32_t *places = mem_zeroed(ctx, tree->node_count, sizeof *places);
    if (!places) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0, tips = 0; i < tree->node_count; i++)
        if (!tree->nodes[i].children) places[i] = tips++;
    const phylonn_status status = names ? match_tips(ctx, tree, names, count, places) : PHYLONN_OK;
    if (status == PHYLONN_OK) copy_inner_nodes(tree, places, out);
    mem_free(places);
    return status;
}

phylonn_status leaf_tree_paths(phylonn_context *ctx, const leaf_tree *tree, double *paths)
{
    double *away = mem_alloc(ctx, tree->count, sizeof *away);
    if (!away) return PHYLONN_ERR_MEMORY;
    for (int32_t leaf = 0; leaf < tree->leaves; leaf++) {
        for (int32_t i = 0; i < tree->count; i++) away[i] = -INFINITY;
        away[leaf] = 0;
        for (int32_t i = leaf; tree->nodes[i].parent >= 0; i = tree->nodes[i].parent)
            away[tree->nodes[i].parent] = away[i] + tree->nodes[i].length;
        for (int32_t i = tree->count - 2; i >= 0; i--)
            if (isinf(away[i])) away[i] = away[tree->nodes[i].parent] + tree->nodes[i].length;
        memcpy(paths + (int64_t)leaf * tree->leaves, away, (size_t)tree->leaves * sizeof *away);
    }
    mem_free(away);
    return PHYLONN_OK;
}
