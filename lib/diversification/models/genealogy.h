/* A simulated binary tree as a list of joins, from which its ages or its tree can be had. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_GENEALOGY_H
#define PHYLONN_DIVERSIFICATION_MODELS_GENEALOGY_H

#include "tree/tree.h"

typedef struct genealogy_node {
    double age;
    int32_t children[2]; /* -1 at a tip */
} genealogy_node;

typedef struct waiting_node {
    int32_t node, parent;
    double parent_age;
} waiting_node;

/* Start from {0}. The root is the last node. */
typedef struct genealogy {
    genealogy_node *nodes;
    int32_t count;
    int32_t
        *states; /* The state of each tip, if `has_states`. The tips are then the first nodes. */
    bool has_states;
    waiting_node *waiting; /* scratch */
} genealogy;

void genealogy_release(genealogy *joins);

/* Empty it and make room for a tree of `tips`. */
phylonn_status genealogy_begin(phylonn_context *ctx, genealogy *joins, int64_t tips);

static inline int32_t genealogy_join(genealogy *joins, int32_t first, int32_t second, double age)
{
    joins->nodes[joins->count] = (genealogy_node){age, {first, second}};
    return joins->count++;
}

static inline int32_t genealogy_tip(genealogy *joins, double age)
{
    return genealogy_join(joins, -1, -1, age);
}

/* Fill `tree`, without labels, with every age multiplied by `scale`. */
phylonn_status genealogy_to_tree(phylonn_context *ctx, genealogy *joins, double scale,
                                 phylonn_tree *tree);

#endif
