/* A tree whose leaves are numbered, as an alignment's sequences are. It is not a phylonn_tree,
 * because the methods that build it join nodes from the leaves upwards, and need leaf i to be node
 * i in every tree of a sample. leaf_tree_export() turns it into one. */
#ifndef PHYLONN_TREE_LEAF_TREE_H
#define PHYLONN_TREE_LEAF_TREE_H

#include "tree/tree.h"

typedef struct leaf_node {
    double length;  /* of the edge to its parent */
    double support; /* of that edge; NaN if it has none */
    int32_t parent; /* -1 for the top */
} leaf_node;

/* The leaves come first, and each inner node comes after its children. The last node is the top: a
 * root with two children, or in an unrooted tree a node with three. Zero it before its first use;
 * it can be begun many times. */
typedef struct leaf_tree {
    leaf_node *nodes;
    int32_t leaves, count;
} leaf_tree;

void leaf_tree_release(leaf_tree *tree);

/* Starts a tree of unjoined leaves, with room for all the nodes that can join them. */
phylonn_status leaf_tree_begin(phylonn_context *ctx, leaf_tree *tree, int64_t leaves);

/* Adds a node above `count` nodes that have no parent yet, and returns its number. */
int32_t leaf_tree_join(leaf_tree *tree, const int32_t *children, const double *lengths, int count);

phylonn_status leaf_tree_copy(phylonn_context *ctx, const leaf_tree *tree, leaf_tree *out);

/* Copies the tree without the marked leaves. Two or more must remain, and they keep their order. */
phylonn_status leaf_tree_drop(phylonn_context *ctx, const leaf_tree *tree, const bool *is_dropped,
                              leaf_tree *out);

/* Removes a root with two children, and joins its two edges. The tree needs three leaves or
 * more. */
void leaf_tree_unroot(leaf_tree *tree);

/* Converts the tree to a phylonn_tree, in which leaves are labelled with `names` and inner nodes
 * with their supports. */
phylonn_status leaf_tree_export(phylonn_context *ctx, const leaf_tree *tree,
                                const char *const *names, phylonn_tree *out);

/* Converts a phylonn_tree, so that leaf i is the tip called names[i]. If `names` is NULL, the tips
 * are numbered in their order. Nodes with one child are removed, and an absent length is NaN. It
 * fails as match_tips() does. */
phylonn_status leaf_tree_import(phylonn_context *ctx, const phylonn_tree *tree,
                                const char *const *names, int64_t count, leaf_tree *out);

/* Labels a node with its support, to three decimals. A failure shows in text_status() of the tree's
 * `labels`. */
void label_with_support(phylonn_context *ctx, phylonn_tree *tree, int64_t node, double support);

/* Fills the leaves x leaves matrix of the lengths of the paths between leaves. */
phylonn_status leaf_tree_paths(phylonn_context *ctx, const leaf_tree *tree, double *paths);

#endif
