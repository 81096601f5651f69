/* A tree whose leaves are an alignment's sequences, by number. */
#ifndef PHYLONN_TREE_LEAF_TREE_H
#define PHYLONN_TREE_LEAF_TREE_H

#include "tree/tree.h"

typedef struct leaf_node {
    double length;  /* of the edge to its parent */
    double support; /* of that edge; NaN if it has none */
    int32_t parent; /* -1 for the top */
} leaf_node;

/* Start from {0}; it can be begun again and again. The leaves come first, and each inner node after
 * its children. The last is the top: a root with two children, or in an unrooted tree a node with
 * three. */
typedef struct leaf_tree {
    leaf_node *nodes;
    int32_t leaves, count;
} leaf_tree;

void leaf_tree_release(leaf_tree *tree);

/* Leaves alone, with room for all that can join them. */
phylonn_status leaf_tree_begin(phylonn_context *ctx, leaf_tree *tree, int64_t leaves);

/* Give the number of a new node above `count` that have no parent yet. */
int32_t leaf_tree_join(leaf_tree *tree, const int32_t *children, const double *lengths, int count);

phylonn_status leaf_tree_copy(phylonn_context *ctx, const leaf_tree *tree, leaf_tree *out);

/* A copy without the marked leaves; two or more must remain, and they keep their order. */
phylonn_status leaf_tree_drop(phylonn_context *ctx, const leaf_tree *tree, const bool *is_dropped,
                              leaf_tree *out);

/* Take away a root with two children, joining its edges. It needs three leaves or more. */
void leaf_tree_unroot(leaf_tree *tree);

/* Leaves are named by `names`, and inner nodes by their supports. */
phylonn_status leaf_tree_export(phylonn_context *ctx, const leaf_tree *tree,
                                const char *const *names, phylonn_tree *out);

/* Leaf i is the tip called names[i]; with NULL for `names`, tips are numbered in their order. Nodes
 * with one child are passed through, and an absent length is NaN. It fails as match_tips() does. */
phylonn_status leaf_tree_import(phylonn_context *ctx, const phylonn_tree *tree,
                                const char *const *names, int64_t count, leaf_tree *out);

/* To three decimals. Failure shows in text_status() of `labels`. */
void label_with_support(phylonn_context *ctx, phylonn_tree *tree, int64_t node, double support);

/* Fill the leaves x leaves matrix of path lengths. */
phylonn_status leaf_tree_paths(phylonn_context *ctx, const leaf_tree *tree, double *paths);

#endif
