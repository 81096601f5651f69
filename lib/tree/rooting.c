#include "tree/rooting.h"

#include "core/memory.h"
#include "tree/builder.h"

#include <math.h>

/* Begins `out` as a copy of `tree` that is cut loose above the crown. Two spare nodes follow the
 * tree's own: a fork, which gathers one side of a new root, and then that root. */
static phylonn_status begin_rooting(phylonn_context *ctx, const phylonn_tree *tree,
                                    phylonn_tree *out)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->nodes, tree->node_count + 2));
    RETURN_IF_FAILED(tree_copy(ctx, tree, out));
    const int32_t new_root = (int32_t)tree->node_count + 1;
    out->nodes[out->node_count++] = (tree_node){0, new_root, 0, -1, -1};
    out->nodes[out->node_count++] = (tree_node){NAN, -1, 0, -1, -1};
    out->nodes[tree_crown(tree)].parent = -1;
    out->shapeless = false;
    return PHYLONN_OK;
}

/* Returns `label` if it looks like a support, and otherwise -1. */
static int32_t support_or_none(const phylonn_tree *tree, int32_t label)
{
    const char *text = label < 0 ? "" : tree->labels.data + label;
    if (*text == '.') text++;
    return is_digit(*text) ? label : -1;
}

/* Finishes `out`, and removes the nodes that have one child. The child, which is the next node,
 * takes over such a node's length and support. */
static phylonn_status finish_rooting(phylonn_context *ctx, int64_t root, phylonn_tree *out)
{
    RETURN_IF_FAILED(tree_finish(ctx, out, root));
    for (tree_node *node = out->nodes; node < out->nodes + out->node_count; node++)
        if (node->children == 1 && node[1].children && node[1].label < 0)
            node[1].label = support_or_none(out, node->label);
    out->nodes[0].length = NAN;
    return tree_splice(ctx, out, 0);
}

phylonn_status root_as_given(phylonn_context *ctx, const phylonn_tree *tree, phylonn_tree *out)
{
    RETURN_IF_FAILED(begin_rooting(ctx, tree, out));
    return finish_rooting(ctx, tree_crown(tree), out);
}

/* Puts the new root at `hub`, with the hub on one side and the fork on the other. The branches
 * above the hub are turned round, and hang from `holder`, which is one of those two. Each node on
 * that path takes the length and support of the branch by which it is now reached. */
static void pivot(phylonn_tree *out, int32_t hub, int32_t holder)
{
    tree_node *nodes = out->nodes;
    tree_node turned = {.label = nodes[hub].label, .parent = (int32_t)out->node_count - 1};
    for (int32_t node = hub; node >= 0;) {
        const tree_node old = nodes[node];
        nodes[node].length = turned.length;
        nodes[node].label = turned.label;
        nodes[node].parent = turned.parent;
        turned = (tree_node){.length = old.length,
                             .label = old.children ? support_or_none(out, old.label) : -1,
                             .parent = node == hub ? holder : node};
        node = old.parent;
    }
}

phylonn_status root_beside(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                           phylonn_tree *out)
{
    RETURN_IF_FAILED(begin_rooting(ctx, tree, out));
    const int32_t fork = (int32_t)tree->node_count;
    pivot(out, (int32_t)node, fork);
    return finish_rooting(ctx, fork + 1, out);
}

/* The longest way down from a node. */
typedef struct reach {
    double depth; /* of the furthest tip below */
    int64_t way;  /* the child that leads to it; 0 until one is met */
} reach;

phylonn_status root_near_midpoint(phylonn_context *ctx, const phylonn_tree *tree, phylonn_tree *out)
{
    reach *below = mem_zeroed(ctx, tree->node_count, sizeof *below);
    if (!below) return PHYLONN_ERR_MEMORY;
    const int64_t crown = tree_crown(tree);
    double longest = -1;
    int64_t node = crown + 1;
    for (int64_t i = tree->node_count - 1; i > crown; i--) {
        reach *parent = &below[tree->nodes[i].parent];
        const double depth = below[i].depth + fmax(tree->nodes[i].length, 0);
        /* The longest path through the parent that starts with this branch and a later sister. */
        const double path = parent->way ? depth + parent->depth : -1;
        if (depth >= parent->depth) *parent = (reach){depth, i};
        if (path <= longest) continue;
        longest = path;
        node = parent->way;
    }
    while (below[node].way && below[node].depth > longest / 2) node = below[node].way;
    mem_free(below);
    return root_beside(ctx, tree, node, out);
}

typedef struct group_counts {
    int32_t outgroup, ingroup; /* tips below */
    int32_t mixed_children;
} group_counts;

static bool is_mixed(int32_t outgroup, int32_t ingroup)
{
    return outgroup > 0 && ingroup > 0;
}

static phylonn_status count_groups(phylonn_context *ctx, const phylonn_tree *tree,
                                   const name_list *outgroup, group_counts *below)
{
    bool *is_named = mem_zeroed(ctx, tree->node_count, sizeof *is_named);
    if (!is_named) return PHYLONN_ERR_MEMORY;
    const phylonn_status status = name_list_mark(ctx, outgroup, tree, is_named);
    for (int64_t i = tree->node_count - 1; status == PHYLONN_OK && i >= 0; i--) {
        if (!tree->nodes[i].children) below[i] = (group_counts){is_named[i], !is_named[i], 0};
        if (i == 0) break;
        group_counts *parent = &below[tree->nodes[i].parent];
        parent->outgroup += below[i].outgroup;
        parent->ingroup += below[i].ingroup;
        parent->mixed_children += is_mixed(below[i].outgroup, below[i].ingroup);
    }
    mem_free(is_named);
    return status;
}

/* Finds the hub, which is an inner node none of whose branches leads to both groups. */
static phylonn_status find_hub(phylonn_context *ctx, const phylonn_tree *tree,
                               const group_counts *below, int32_t *hub)
{
    if (below[0].ingroup == 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the outgroup holds every tip, so no ingroup is left");
    for (*hub = tree_crown(tree); *hub < tree->node_count; ++*hub) {
        const group_counts *own = &below[*hub];
        if (tree->nodes[*hub].children && !own->mixed_children &&
            !is_mixed(below[0].outgroup - own->outgroup, below[0].ingroup - own->ingroup))
            return PHYLONN_OK;
    }
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        "the outgroup is not a clade of this tree, because no branch separates it from the other "
        "tips; use one of its tips as the outgroup, and remove the others with the option drop");
}

phylonn_status root_on_outgroup(phylonn_context *ctx, const phylonn_tree *tree,
                                const name_list *outgroup, phylonn_tree *out)
{
    group_counts *below = mem_zeroed(ctx, tree->node_count, sizeof *below);
    if (!below) return PHYLONN_ERR_MEMORY;
    int32_t hub = 0;
    phylonn_status status = count_groups(ctx, tree, outgroup, below);
    if (status == PHYLONN_OK) status = find_hub(ctx, tree, below, &hub);
    if (status == PHYLONN_OK) status = begin_rooting(ctx, tree, out);
    if (status == PHYLONN_OK) {
        /* The fork gathers the outgroup, and the hub keeps the rest. */
        const bool has_outgroup_above = below[hub].outgroup < below[0].outgroup;
        const int32_t fork = (int32_t)tree->node_count;
        pivot(out, hub, has_outgroup_above ? fork : hub);
        out->nodes[hub].label = -1; /* it was that of the branch above */
        for (int64_t i = hub + 1; i < tree->node_count; i++)
            if (tree->nodes[i].parent == hub && below[i].outgroup) out->nodes[i].parent = fork;
        status = finish_rooting(ctx, fork + 1, out);
    }
    mem_free(below);
    return status;
}
