/* What some programs mean by Newick that only the tree as a whole can show: lengths on a clock
 * (clock_rate.c), networks (hybrids.c), and branches with two numbers (two_numbers.c). */
#ifndef PHYLONN_TREE_FORMATS_DIALECTS_H
#define PHYLONN_TREE_FORMATS_DIALECTS_H

#include "tree/tree.h"

/* Returns MrBayes' clock rate in the comments from `at` up to `end` or the tree's first '('. It is
 * 0 if there is no such comment, and NaN if the comment holds no number above 0. */
double clock_rate_find(const char *at, const char *end);

/* Divides the tree's lengths by a rate that clock_rate_find() returned, unless it is 0. */
phylonn_status clock_rate_apply(phylonn_context *ctx, double rate, phylonn_tree *tree);

/* Fails with PHYLONN_ERR_FORMAT if the tree is really a network. */
phylonn_status refuse_hybrids(phylonn_context *ctx, const phylonn_tree *tree);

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
