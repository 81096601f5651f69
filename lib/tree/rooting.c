#include "tree/rooting.h"

#include "core/memory.h"

#include <math.h>

typedef struct loose_node {
    double length;
    int64_t label;
    int32_t parent, child, sister;
    int32_t place; /* in the new tree, of it or its nearest ancestor there */
} loose_node;

/* The nodes of a tree from its crown on, in no order, and two more for a new root. */
typedef struct loose_tree {
    const phylonn_tree *source;
    loose_node *nodes;
    int32_t crown, fork, root;
} loose_tree;

static int32_t crown_of(const phylonn_tree *tree)
{
    int32_t crown = 0;
    while (tree->nodes[crown].children == 1) crown++;
    return crown;
}

static phylonn_status loosen(phylonn_context *ctx, const phylonn_tree *tree, loose_tree *loose)
{
    const int32_t count = (int32_t)tree->node_count;
    *loose = (loose_tree){tree, mem_alloc(ctx, count + 2, sizeof *loose->nodes), crown_of(tree),
                          count, count + 1};
    if (!loose->nodes) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0; i < count + 2; i++) {
        const tree_node from = i < count ? tree->nodes[i] : (tree_node){.parent = -1, .label = -1};
        loose->nodes[i] =
            (loose_node){from.length, from.label, i > loose->crown ? from.parent : -1, -1, -1, -1};
    }
    return PHYLONN_OK;
}

static int64_t support_or_none(const phylonn_tree *tree, int64_t label)
{
    const char *text = label < 0 ? "" : tree->labels.data + label;
    return is_digit(text[*text == '.']) ? label : -1;
}

static phylonn_status add_node(phylonn_context *ctx, const loose_tree *loose, int32_t index,
                               phylonn_tree *out)
{
    loose_node *node = &loose->nodes[index];
    const int32_t parent = node->parent < 0 ? -1 : loose->nodes[node->parent].place;
    if (node->child >= 0 && loose->nodes[node->child].sister < 0) {
        loose_node *only = &loose->nodes[node->child];
        only->length += node->length;
        if (only->child >= 0 && only->label < 0)
            only->label = support_or_none(loose->source, node->label);
        node->place = parent;
        return PHYLONN_OK;
    }
    node->place = (int32_t)out->node_count;
    RETURN_IF_FAILED(tree_add_node(ctx, out, parent, parent < 0 ? (double)NAN : node->length));
    out->nodes[node->place].label = node->label;
    return PHYLONN_OK;
}

/* Write what hangs from `top` in preorder, and release the loose tree. */
static phylonn_status tighten(phylonn_context *ctx, loose_tree *loose, int32_t top,
                              phylonn_tree *out)
{
    loose_node *nodes = loose->nodes;
    for (int32_t i = loose->root; i >= 0; i--) {
        if (nodes[i].parent < 0) continue;
        nodes[i].sister = nodes[nodes[i].parent].child;
        nodes[nodes[i].parent].child = i;
    }
    tree_clear(out);
    text_append(ctx, &out->labels, text_string(&loose->source->labels),
                loose->source->labels.length);
    phylonn_status status = text_status(ctx, &out->labels);
    for (int32_t node = top; status == PHYLONN_OK && node >= 0;) {
        status = add_node(ctx, loose, node, out);
        int32_t next = nodes[node].child;
        for (; next < 0 && node >= 0; node = nodes[node].parent) next = nodes[node].sister;
        node = next;
    }
    mem_free(nodes);
    return status;
}

phylonn_status root_as_given(phylonn_context *ctx, const phylonn_tree *tree, phylonn_tree *out)
{
    loose_tree loose;
    RETURN_IF_FAILED(loosen(ctx, tree, &loose));
    return tighten(ctx, &loose, loose.crown, out);
}

/* Put the root at `hub`, with the hub on one side and the fork on the other. The branches above the
 * hub are turned round, and hang from `holder`, which is one of those two. */
static void pivot(loose_tree *loose, int32_t hub, int32_t holder)
{
    loose_node *nodes = loose->nodes;
    loose_node turned = {.label = nodes[hub].label, .parent = loose->root};
    for (int32_t node = hub; node >= 0;) {
        const loose_node old = nodes[node];
        nodes[node].length = turned.length;
        nodes[node].label = turned.label;
        nodes[node].parent = turned.parent;
        const bool is_tip = loose->source->nodes[node].children == 0;
        turned = (loose_node){.length = old.length,
                              .label = is_tip ? -1 : support_or_none(loose->source, old.label),
                              .parent = node == hub ? holder : node};
        node = old.parent;
    }
    nodes[loose->fork].parent = loose->root;
}

phylonn_status root_beside(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                           phylonn_tree *out)
{
    loose_tree loose;
    RETURN_IF_FAILED(loosen(ctx, tree, &loose));
    pivot(&loose, (int32_t)node, loose.fork);
    return tighten(ctx, &loose, loose.root, out);
}

typedef struct reach {
    double depth; /* of the furthest tip below */
    int64_t way;  /* the child that leads to it; 0 until one is met */
} reach;

phylonn_status root_near_midpoint(phylonn_context *ctx, const phylonn_tree *tree, phylonn_tree *out)
{
    reach *below = mem_zeroed(ctx, tree->node_count, sizeof *below);
    if (!below) return PHYLONN_ERR_MEMORY;
    const int64_t crown = crown_of(tree);
    double longest = -1;
    int64_t node = crown + 1;
    for (int64_t i = tree->node_count - 1; i > crown; i--) {
        reach *parent = &below[tree->nodes[i].parent];
        const double depth = below[i].depth + fmax(tree->nodes[i].length, 0);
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

typedef struct census {
    int32_t outgroup, ingroup; /* tips below */
    int32_t mixed_children;
} census;

static bool is_mixed(int32_t outgroup, int32_t ingroup)
{
    return outgroup > 0 && ingroup > 0;
}

static phylonn_status take_census(phylonn_context *ctx, const phylonn_tree *tree,
                                  const name_list *outgroup, census *below)
{
    bool *is_named = mem_zeroed(ctx, tree->node_count, sizeof *is_named);
    if (!is_named) return PHYLONN_ERR_MEMORY;
    const phylonn_status status = name_list_mark(ctx, outgroup, tree, is_named);
    for (int64_t i = tree->node_count - 1; status == PHYLONN_OK && i >= 0; i--) {
        if (!tree->nodes[i].children) below[i] = (census){is_named[i], !is_named[i], 0};
        if (i == 0) break;
        census *parent = &below[tree->nodes[i].parent];
        parent->outgroup += below[i].outgroup;
        parent->ingroup += below[i].ingroup;
        parent->mixed_children += is_mixed(below[i].outgroup, below[i].ingroup);
    }
    mem_free(is_named);
    return status;
}

/* The hub is an inner node none of whose branches leads to both groups. */
static phylonn_status find_hub(phylonn_context *ctx, const phylonn_tree *tree, const census *below,
                               int32_t *hub)
{
    if (below[0].ingroup == 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the outgroup holds every tip");
    for (*hub = crown_of(tree); *hub < tree->node_count; ++*hub) {
        const census *own = &below[*hub];
        if (tree->nodes[*hub].children && !own->mixed_children &&
            !is_mixed(below[0].outgroup - own->outgroup, below[0].ingroup - own->ingroup))
            return PHYLONN_OK;
    }
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "no branch parts the outgroup from the other tips; root on one of its tips, "
                    "and drop the rest first");
}

phylonn_status root_on_outgroup(phylonn_context *ctx, const phylonn_tree *tree,
                                const name_list *outgroup, phylonn_tree *out)
{
    census *below = mem_zeroed(ctx, tree->node_count, sizeof *below);
    if (!below) return PHYLONN_ERR_MEMORY;
    int32_t hub = 0;
    loose_tree loose;
    phylonn_status status = take_census(ctx, tree, outgroup, below);
    if (status == PHYLONN_OK) status = find_hub(ctx, tree, below, &hub);
    if (status == PHYLONN_OK) status = loosen(ctx, tree, &loose);
    if (status == PHYLONN_OK) {
        pivot(&loose, hub, below[hub].outgroup < below[0].outgroup ? loose.fork : hub);
        loose.nodes[hub].label = -1; /* it was that of the branch above */
        for (int64_t i = hub + 1; i < tree->node_count; i++)
            if (tree->nodes[i].parent == hub && below[i].outgroup)
                loose.nodes[i].parent = loose.fork;
        status = tighten(ctx, &loose, loose.root, out);
    }
    mem_free(below);
    return status;
}
