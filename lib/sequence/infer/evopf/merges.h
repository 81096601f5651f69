/* A tree as BayesNJ writes it: the one sequence of merges that always takes the shortest cherry. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_MERGES_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_MERGES_H

#include "tree/leaf_tree.h"

/* Leaves keep their numbers, and merge k makes node leaves + k. There are leaves - 1, of which the
 * last is the edge through the root. */
typedef struct tree_merge {
    int32_t nodes[2];
    double lengths[2];
    double least; /* their sum cannot be less, or this pair would have been merged before */
} tree_merge;

/* A copy without its root. Fails unless the tree is binary, and, if it `needs_lengths`, has them.
 */
phylonn_status merges_prepare(phylonn_context *ctx, const leaf_tree *tree, bool needs_lengths,
                              leaf_tree *out);

enum { OWN_ROOT = -1 };

/* Of a rooted binary tree, with OWN_ROOT; or of a prepared one, rooted on the edge above the node
 * `marked`. */
phylonn_status merges_of(phylonn_context *ctx, const leaf_tree *tree, int32_t marked,
                         tree_merge *merges);

#endif
