/* A tree as BayesNJ writes it: the one sequence of merges that always takes the shortest cherry. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_MERGES_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_MERGES_H

#include "tree/leaf_tree.h"

/* The joining of two nodes. Leaves keep their numbers, and merge k makes node leaves + k. A tree
 * has leaves - 1 merges, of which the last is the edge through the root. */
typedef struct tree_merge {
    int32_t nodes[2];
    double lengths[2];
    double least; /* their sum cannot be less, or this pair would have been merged before */
} tree_merge;

enum { OWN_ROOT = -1 };

/* Lists the merges of a tree of up to NETWORK_MAX_SEQUENCES leaves. Either it is rooted and binary,
 * and `marked` is OWN_ROOT; or it is unrooted and binary, and gets a root on the edge above the
 * node `marked`. */
phylonn_status merges_of(phylonn_context *ctx, const leaf_tree *tree, int32_t marked,
                         tree_merge *merges);

#endif
