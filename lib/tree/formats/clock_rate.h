/* MrBayes writes a sampled clock tree in substitutions per site, after a comment such as
 * [&clockrate=2.5e-03]. Its lengths over that rate are times. */
#ifndef PHYLONN_TREE_FORMATS_CLOCK_RATE_H
#define PHYLONN_TREE_FORMATS_CLOCK_RATE_H

#include "tree/tree.h"

/* Returns the rate in the comments from `at` up to `end` or the tree's first '('. It is 0 if there
 * is no such comment, and NaN if the comment holds no number above 0. */
double clock_rate_find(const char *at, const char *end);

/* Divides the tree's lengths by a rate that clock_rate_find() returned, unless it is 0. */
phylonn_status clock_rate_apply(phylonn_context *ctx, double rate, phylonn_tree *tree);

#endif
