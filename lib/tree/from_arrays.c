/* Makes trees from a caller's arrays of parents or of branching times. */
#include "core/memory.h"
#include "math/numeric.h"
#include "tree/builder.h"

#include <math.h>
#include <string.h>

static phylonn_status find_root(phylonn_context *ctx, int64_t count, const int64_t *parents,
                                int64_t *root)
{
    *root = -1;
    for (int64_t node = count - 1; node >= 0; node--) {
        int64_t parent = parents[node];
        if (parent < -1 || parent >= count)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "node %lld has parent %lld, but there is no such node", (long long)node,
                            (long long)parent);
        if (parent == -1 && *root >= 0)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "nodes %lld and %lld are both roots",
                            (long long)node, (long long)*root);
        if (parent == -1) *root = node;
    }
    if (*root >= 0) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "no node is the root; the root must have the parent -1");
}

static phylonn_status fill_from_parents(phylonn_context *ctx, int64_t count, const int64_t *parents,
                                        const double *lengths, const char *const *labels,
                                        phylonn_tree *tree)
{
    int64_t root;
    RETURN_IF_FAILED(find_root(ctx, count, parents, &root));
    RETURN_IF_FAILED(tree_begin(ctx, tree, count));
    for (int64_t node = 0; node < count; node++) {
        if (lengths && isinf(lengths[node]))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "node %lld has an infinite length",
                            (long long)node);
        tree->nodes[node].parent = (int32_t)parents[node];
        if (lengths) tree->nodes[node].length = lengths[node];
        if (labels && labels[node])
            tree_set_label(ctx, tree, node, labels[node], (int64_t)strlen(labels[node]));
    }
    RETURN_IF_FAILED(tree_finish(ctx, tree, root));
    if (tree->node_count < count)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the parents form a cycle: %lld nodes do not descend from the root",
                        (long long)(count - tree->node_count));
    return PHYLONN_OK;
}

static phylonn_status require_size(phylonn_context *ctx, int64_t count, int64_t most)
{
    if (count >= 1 && count <= most) return PHYLONN_OK;
    return ctx_fail(ctx, count < 1 ? PHYLONN_ERR_ARGUMENT : PHYLONN_ERR_LIMIT,
                    "a tree needs from 1 to %lld entries, not %lld", (long long)most,
                    (long long)count);
}

phylonn_status phylonn_tree_from_parents(phylonn_context *ctx, int64_t nodes,
                                         const int64_t *parents, const double *lengths,
                                         const char *const *labels, phylonn_tree **out)
{
    if (out) *out = NULL;
    if (!ctx || !parents || !out) return ctx_null_argument(ctx, __func__);
    RETURN_IF_FAILED(require_size(ctx, nodes, TREE_MAX_NODES));
    phylonn_tree *tree = mem_zeroed(ctx, 1, sizeof *tree);
    if (!tree) return PHYLONN_ERR_MEMORY;
    return tree_deliver(fill_from_parents(ctx, nodes, parents, lengths, labels, tree), tree, out);
}

/* Makes a ladder, in which each split leads to a tip and to the next split. */
static phylonn_status fill_from_times(phylonn_context *ctx, const double *ages, int64_t count,
                                      phylonn_tree *tree)
{
    tree->shapeless = true;
    RETURN_IF_FAILED(tree_add_node(ctx, tree, -1, NAN));
    for (int64_t i = 0; i < count; i++) {
        RETURN_IF_FAILED(tree_add_node(ctx, tree, 2 * i, ages[i]));
        RETURN_IF_FAILED(
            tree_add_node(ctx, tree, 2 * i, ages[i] - (i + 1 < count ? ages[i + 1] : 0)));
    }
    return tree_number_tips(ctx, tree);
}

phylonn_status phylonn_tree_from_times(phylonn_context *ctx, int64_t count, const double *ages,
                                       phylonn_tree **out)
{
    if (out) *out = NULL;
    if (!ctx || !ages || !out) return ctx_null_argument(ctx, __func__);
    RETURN_IF_FAILED(require_size(ctx, count, TREE_MAX_NODES / 2 - 1));
    for (int64_t i = 0; i < count; i++)
        if (!(ages[i] >= 0 && isfinite(ages[i])))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "branching time %lld is %g; give ages before the present, 0 or more",
                            (long long)i + 1, ages[i]);
    double *sorted = mem_alloc(ctx, 2 * count, sizeof *sorted);
    if (!sorted) return PHYLONN_ERR_MEMORY;
    memcpy(sorted, ages, (size_t)count * sizeof *sorted);
    sort_descending(sorted, sorted + count, count);
    phylonn_tree *tree = mem_zeroed(ctx, 1, sizeof *tree);
    const phylonn_status status =
        tree ? fill_from_times(ctx, sorted, count, tree) : PHYLONN_ERR_MEMORY;
    mem_free(sorted);
    return tree_deliver(status, tree, out);
}
