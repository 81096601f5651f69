/* How balanced a tree with polytomies can be, over all the ways of resolving them. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_BALANCE_BOUNDS_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_BALANCE_BOUNDS_H

#include "diversification/dataset/features.h"

/* Bounds on the measures that balance_measures() gives for a binary tree. */
typedef struct balance_bounds {
    float least[BALANCE_MEASURES], most[BALANCE_MEASURES];
} balance_bounds;

/* Computes the bounds for a tree, whose `dated` must be usable. Each bound is reached by some way
 * of resolving the polytomies. */
phylonn_status bound_balance(phylonn_context *ctx, const phylonn_tree *tree,
                             const chronogram *dated, balance_bounds *out);

#endif
