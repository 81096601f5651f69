/* Moves a tree's root. Each function copies `tree` to another tree `out`, removes nodes with one
 * child, and drops the root edge. A support stays with its split, and a column's value with its
 * node. The name of a clade that the new root breaks up is dropped. */
#ifndef PHYLONN_TREE_ROOTING_H
#define PHYLONN_TREE_ROOTING_H

#include "tree/tip_names.h"

/* Copies the tree with its root where it is. */
phylonn_status root_as_given(phylonn_context *ctx, const phylonn_tree *tree, phylonn_tree *out);

/* Roots the tree on the branch above `node`. The new root has two children, and one of them gets
 * all the length of that branch. The tree needs two tips or more, here and in the functions
 * below. */
phylonn_status root_beside(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                           phylonn_tree *out);

/* Roots the tree on the branch that holds the middle of the longest path. Negative lengths count as
 * zero. */
phylonn_status root_near_midpoint(phylonn_context *ctx, const phylonn_tree *tree,
                                  phylonn_tree *out);

/* Roots the tree between the outgroup and the other tips. Fails with PHYLONN_ERR_FORMAT unless a
 * branch separates them, or would if a polytomy were resolved. */
phylonn_status root_on_outgroup(phylonn_context *ctx, const phylonn_tree *tree,
                                const name_list *outgroup, phylonn_tree *out);

#endif
