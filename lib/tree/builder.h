/* Builds a tree from nodes that are numbered in any order. Between the two calls, give each node of
 * `tree->nodes` its parent and length, and use tree_set_label() and tree_set_value() as on any
 * tree. Nothing else may read the tree until it is finished. */
#ifndef PHYLONN_TREE_BUILDER_H
#define PHYLONN_TREE_BUILDER_H

#include "tree/tree.h"

/* Clears the tree and gives it `count` nodes, which have no parent, length, label or column. */
phylonn_status tree_begin(phylonn_context *ctx, phylonn_tree *tree, int64_t count);

/* Renumbers the nodes in preorder, and counts their children. Sisters keep their order. `root` must
 * have no parent, and the nodes that do not descend from it are dropped. */
phylonn_status tree_finish(phylonn_context *ctx, phylonn_tree *tree, int64_t root);

#endif
