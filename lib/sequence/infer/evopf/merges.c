#include "sequence/infer/evopf/merges.h"

#include "sequence/infer/network/pass.h"

#include <math.h>

typedef struct ordered_node {
    double length;
    int32_t parent;
    int children;     /* that are active */
    tree_merge merge; /* of those */
} ordered_node;

static void move_root(ordered_node *nodes, int32_t marked, int32_t root)
{
    int32_t node = nodes[marked].parent, above = root;
    nodes[marked].parent = root;
    for (double length = 0; node >= 0;) {
        ordered_node old = nodes[node];
        nodes[node].parent = above;
        nodes[node].length = length;
        above = node;
        length = old.length;
        node = old.parent;
    }
}

static void activate_node(ordered_node *nodes, int32_t node, int32_t number)
{
    ordered_node *parent = &nodes[nodes[node].parent];
    parent->merge.nodes[parent->children] = number;
    parent->merge.lengths[parent->children++] = nodes[node].length;
}

static double cherry_length(const ordered_node *node)
{
    return node->merge.lengths[0] + node->merge.lengths[1];
}

phylonn_status merges_of(phylonn_context *ctx, const leaf_tree *tree, int32_t marked,
                         tree_merge *merges)
{
    const int32_t leaves = tree->leaves, root = 2 * leaves - 2;
    if (tree->count != root + (marked == OWN_ROOT))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "BayesNJ needs a rooted binary tree");
    ordered_node nodes[2 * NETWORK_MAX_SEQUENCES] = {0};
    for (int32_t i = 0; i < tree->count; i++)
        nodes[i] = (ordered_node){.length = tree->nodes[i].length, .parent = tree->nodes[i].parent};
    if (marked != OWN_ROOT) move_root(nodes, marked, root);
    for (int32_t leaf = 0; leaf < leaves; leaf++) activate_node(nodes, leaf, leaf);
    for (int32_t step = 0; step < leaves - 2; step++) {
        int32_t best = root;
        for (int32_t i = leaves; i < root; i++)
            if (nodes[i].children == 2 &&
                (best == root || cherry_length(&nodes[i]) < cherry_length(&nodes[best])))
                best = i;
        merges[step] = nodes[best].merge;
        nodes[best].children = 0;
        for (int32_t i = leaves; i < root; i++)
            if (nodes[i].children == 2)
                nodes[i].merge.least = fmax(nodes[i].merge.least, cherry_length(&nodes[best]));
        activate_node(nodes, best, leaves + step);
    }
    merges[leaves - 2] = nodes[root].merge;
    return PHYLONN_OK;
}
