/* A binary unrooted tree as lists of neighbours, for searches that rearrange it. */
#ifndef PHYLONN_TREE_UNROOTED_H
#define PHYLONN_TREE_UNROOTED_H

#include "tree/leaf_tree.h"

/* A leaf uses only the first of each. */
typedef struct junction {
    int32_t neighbours[3];
    double lengths[3];
} junction;

typedef struct visit {
    int32_t node, from; /* `from` is the neighbour towards where the walk began */
} visit;

/* Start from {0}. The leaves come first. */
typedef struct unrooted {
    junction *nodes;
    int32_t leaves, count;
    visit *order; /* after unrooted_list(): the nodes but the leaf `first`, in preorder from it */
} unrooted;

void unrooted_release(unrooted *tree);

/* From one that is unrooted and binary. */
phylonn_status unrooted_from(phylonn_context *ctx, const leaf_tree *tree, unrooted *out);
phylonn_status unrooted_to(phylonn_context *ctx, unrooted *tree, leaf_tree *out);

void unrooted_list(unrooted *tree, int32_t first);

static inline int slot_of(const unrooted *tree, int32_t node, int32_t neighbour)
{
    const int32_t *all = tree->nodes[node].neighbours;
    return all[0] == neighbour ? 0 : all[1] == neighbour ? 1 : 2;
}

static inline double unrooted_length(const unrooted *tree, int32_t a, int32_t b)
{
    return tree->nodes[a].lengths[slot_of(tree, a, b)];
}

double unrooted_total(const unrooted *tree);
void unrooted_scale(unrooted *tree, double factor);

/* Make `a` and `b` neighbours, in the places of `a_old` and `b_old`. */
void unrooted_link(unrooted *tree, int32_t a, int32_t a_old, int32_t b, int32_t b_old,
                   double length);

static inline void unrooted_set_length(unrooted *tree, int32_t a, int32_t b, double length)
{
    unrooted_link(tree, a, b, b, a, length);
}

#endif
