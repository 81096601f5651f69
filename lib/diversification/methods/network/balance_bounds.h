/* How balanced a tree with polytomies can be, over all the ways of resolving them. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_BALANCE_BOUNDS_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_BALANCE_BOUNDS_H

#include "diversification/dataset/features.h"

/* Of the measures that balance_measures() gives for a binary tree. */
typedef struct balance_bounds {
    float least[BALANCE_MEASURES], most[BALANCE_MEASURES];
} balance_bounds;

/* `dated` must be usable. Some resolution reaches each bound. */
phylonn_status bound_balance(phylonn_context *ctx, const phylonn_tree *tree,
                             const chronogram *dated, balance_bounds *out);

#endif
