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

/* A node is marked for tree_splice() to drop by setting its `children` to this. */
enum { DROPPED_NODE = -1 };

/* Cuts a finished tree down to the clade of `root`, less the nodes that are marked as dropped.
 * Their descendants must be marked too, and their parents must no longer count them. A node with
 * one child is removed, and its length is added to the child's. */
phylonn_status tree_splice(phylonn_context *ctx, phylonn_tree *tree, int64_t root);

#endif
