/* A genealogy is a simulated binary tree, built from the tips down as a list of joins. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_GENEALOGY_H
#define PHYLONN_DIVERSIFICATION_MODELS_GENEALOGY_H

#include "tree/tree.h"

typedef struct genealogy_node {
    double age;
    int32_t children[2]; /* Both are -1 at a tip. */
} genealogy_node;

/* A node that genealogy_to_tree() has yet to add to the tree. */
typedef struct waiting_node {
    int32_t node, parent;
    double parent_age;
} waiting_node;

/* The nodes, of which the root is the last. A genealogy is empty when it is all 0. */
typedef struct genealogy {
    genealogy_node *nodes;
    int32_t count;
    /* Each tip's state, if `has_states`. The tips are then the first nodes. */
    int32_t *states;
    bool has_states;
    waiting_node *waiting; /* Scratch space. */
} genealogy;

void genealogy_release(genealogy *joins);

/* Empties a genealogy, and makes room in it for a tree of `tips`. */
phylonn_status genealogy_begin(phylonn_context *ctx, genealogy *joins, int64_t tips);

/* Adds the parent of two nodes, and returns its index. */
static inline int32_t genealogy_join(genealogy *joins, int32_t first, int32_t second, double age)
{
    joins->nodes[joins->count] = (genealogy_node){age, {first, second}};
    return joins->count++;
}

/* Adds a tip, and returns its index. */
static inline int32_t genealogy_tip(genealogy *joins, double age)
{
    return genealogy_join(joins, -1, -1, age);
}

/* Fills `tree`, without labels, and with every age multiplied by `scale`. */
phylonn_status genealogy_to_tree(phylonn_context *ctx, genealogy *joins, double scale,
                                 phylonn_tree *tree);

#endif
