#include "tree/builder.h"

#include "core/memory.h"

#include <math.h>

/* A node under the number that the caller gave it. */
typedef struct linked_node {
    tree_node node;
    int32_t first_child, next_sister; /* -1 for none */
    int32_t place;                    /* its number in preorder */
} linked_node;

phylonn_status tree_begin(phylonn_context *ctx, phylonn_tree *tree, int64_t count)
{
    tree_clear(tree);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tree->nodes, count));
    for (int64_t i = 0; i < count; i++) tree->nodes[i] = (tree_node){NAN, -1, 0, -1, -1};
    tree->node_count = count;
    return PHYLONN_OK;
}

static void link_nodes(const phylonn_tree *tree, linked_node *links)
{
    for (int64_t i = 0; i < tree->node_count; i++) {
        links[i] = (linked_node){tree->nodes[i], -1, -1, -1};
        links[i].node.children = 0;
    }
    for (int32_t i = (int32_t)tree->node_count - 1; i >= 0; i--) {
        if (links[i].node.parent < 0) continue;
        linked_node *parent = &links[links[i].node.parent];
        links[i].next_sister = parent->first_child;
        parent->first_child = i;
        parent->node.children++;
    }
}

/* Returns the node that follows `node` in preorder, or -1 after the last. */
static int32_t next_in_preorder(const linked_node *links, int32_t node)
{
    if (links[node].first_child >= 0) return links[node].first_child;
    while (node >= 0 && links[node].next_sister < 0) node = links[node].node.parent;
    return node < 0 ? -1 : links[node].next_sister;
}

phylonn_status tree_finish(phylonn_context *ctx, phylonn_tree *tree, int64_t root)
{
    RETURN_IF_FAILED(text_status(ctx, &tree->labels));
    linked_node *links = mem_alloc(ctx, tree->node_count, sizeof *links);
    if (!links) return PHYLONN_ERR_MEMORY;
    link_nodes(tree, links);
    tree->node_count = tree->tips = 0;
    for (int32_t i = (int32_t)root; i >= 0; i = next_in_preorder(links, i)) {
        tree_node node = links[i].node;
        if (i != root) node.parent = links[node.parent].place;
        links[i].place = (int32_t)tree->node_count;
        tree->nodes[tree->node_count++] = node;
        tree->tips += node.children == 0;
    }
    mem_free(links);
    return PHYLONN_OK;
}

phylonn_status tree_splice(phylonn_context *ctx, phylonn_tree *tree, int64_t root)
{
    /* The new number of each node, or of its nearest ancestor that stays. */
    int32_t *places = mem_alloc(ctx, tree->node_count, sizeof *places);
    if (!places) return PHYLONN_ERR_MEMORY;
    const int64_t end = tree->node_count;
    double carried = 0; /* the length of the node just removed, whose child comes next */
    tree->node_count = tree->tips = 0;
    /* Nodes only move towards the front, so none is overwritten before it is read. */
    for (int64_t i = root; i < end && (i == root || tree->nodes[i].parent >= root); i++) {
        tree_node node = tree->nodes[i];
        if (node.children == DROPPED_NODE) continue;
        node.parent = i == root ? -1 : places[node.parent];
        node.length += carried;
        const bool stays = node.children != 1;
        carried = stays ? 0 : node.length;
        places[i] = stays ? (int32_t)tree->node_count : node.parent;
        if (stays) tree->nodes[tree->node_count++] = node;
        tree->tips += node.children == 0;
    }
    mem_free(places);
    return PHYLONN_OK;
}
