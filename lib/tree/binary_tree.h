/* A repaired tree with two children at every split, in an order that does not depend on the file's.
 * The statistics and the networks read this form and not a phylonn_tree, because they must give one
 * answer however the children are ordered, and they need each node's age, size and second child at
 * hand. */
#ifndef PHYLONN_TREE_BINARY_TREE_H
#define PHYLONN_TREE_BINARY_TREE_H

#include "tree/chronogram.h"

typedef struct binary_node {
    double age, length; /* the root's length is 0 */
    int32_t parent;     /* -1 for the root */
    int32_t tips;
    int32_t source; /* its node in the tree that was given; -1 for the rung of a ladder */
    int32_t second; /* the second child, or -1 at a tip. The first is the next node */
} binary_node;

typedef struct clade_key clade_key;

/* The nodes are in preorder, and of two sisters the one with fewer tips is first. So a backward
 * pass with a stack needs only log2(tips) entries. Zero it before its first use; it can be filled
 * many times. */
typedef struct binary_tree {
    bool keeps_order; /* the owner's choice: sisters stay as the file has them */
    binary_node *nodes;
    int64_t count, tips;
    double stem;               /* all the length above the crown */
    clade_key *keys, *pending; /* scratch */
} binary_tree;

/* Fills `binary` from a tree and its chronogram, which must be usable. A polytomy becomes a ladder
 * of branches without length, from which the smallest clade leaves first. */
phylonn_status binary_tree_fill(phylonn_context *ctx, const phylonn_tree *tree,
                                const chronogram *dated, binary_tree *binary);
void binary_tree_release(binary_tree *binary);

#endif
