/* A binary unrooted tree as lists of neighbours. Searches use this form, because it can be
 * rearranged in constant time, while the other forms would have to be renumbered. */
#ifndef PHYLONN_TREE_UNROOTED_H
#define PHYLONN_TREE_UNROOTED_H

#include "tree/leaf_tree.h"

/* A node's neighbours, and the lengths of the edges to them. A leaf uses only the first of each. */
typedef struct junction {
    int32_t neighbours[3];
    double lengths[3];
} junction;

/* A node, as it is reached from one of its neighbours. */
typedef struct visit {
    int32_t node, from; /* `from` is the neighbour towards where the traversal began */
} visit;

/* The leaves come first among the nodes. Zero it before its first use. */
typedef struct unrooted {
    junction *nodes;
    int32_t leaves, count;
    visit *order; /* after unrooted_list(): the nodes but the leaf `first`, in preorder from it */
} unrooted;

void unrooted_release(unrooted *tree);

/* Fills `out` from a leaf tree, which must be unrooted and binary. */
phylonn_status unrooted_from(phylonn_context *ctx, const leaf_tree *tree, unrooted *out);

/* Converts the tree to a leaf tree. This overwrites its `order`. */
phylonn_status unrooted_to(phylonn_context *ctx, unrooted *tree, leaf_tree *out);

/* Fills `order` with a preorder of the tree as it hangs from the leaf `first`. */
void unrooted_list(unrooted *tree, int32_t first);

/* Returns the index of `neighbour` among a node's three. */
static inline int slot_of(const unrooted *tree, int32_t node, int32_t neighbour)
{
    const int32_t *all = tree->nodes[node].neighbours;
    return all[0] == neighbour ? 0 : all[1] == neighbour ? 1 : 2;
}

static inline double unrooted_length(const unrooted *tree, int32_t a, int32_t b)
{
    return tree->nodes[a].lengths[slot_of(tree, a, b)];
}

/* Returns the sum of the lengths of all edges. */
double unrooted_total(const unrooted *tree);

/* Multiplies every length by `factor`. */
void unrooted_scale(unrooted *tree, double factor);

/* Joins `a` and `b` by an edge, which replaces a's edge to `a_old` and b's edge to `b_old`. */
void unrooted_link(unrooted *tree, int32_t a, int32_t a_old, int32_t b, int32_t b_old,
                   double length);

static inline void unrooted_set_length(unrooted *tree, int32_t a, int32_t b, double length)
{
    unrooted_link(tree, a, b, b, a, length);
}

#endif
