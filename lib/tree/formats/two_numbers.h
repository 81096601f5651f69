/* Branches with two numbers. Some programs write `:support:length`, but Rich Newick writes
 * `:length:support`, so the tree as a whole must show which is meant. */
#ifndef PHYLONN_TREE_FORMATS_TWO_NUMBERS_H
#define PHYLONN_TREE_FORMATS_TWO_NUMBERS_H

#include "tree/tree.h"

/* The number after a branch's second colon. */
typedef struct second_number {
    int64_t node;
    double value;
} second_number;

/* Decides which of the two numbers is the length. The tree starts with each branch's first number.
 * It ends with the lengths, and with the supports as the labels of inner nodes that have none.
 * `seconds` is overwritten. Fails with PHYLONN_ERR_FORMAT if nothing tells the two apart. */
phylonn_status choose_lengths(phylonn_context *ctx, second_number *seconds, int64_t count,
                              phylonn_tree *tree);

#endif
