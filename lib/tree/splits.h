/* The edges of a tree as splits of its leaves, and what they say of trees together. A split is
 * known by a 64-bit hash, which two of a million splits share with a chance of 3e-8. */
#ifndef PHYLONN_TREE_SPLITS_H
#define PHYLONN_TREE_SPLITS_H

#include "tree/leaf_tree.h"

/* A set of leaves has the XOR of its leaves' keys. */
uint64_t leaf_key(int64_t leaf);

/* The same for a set and for its complement in `all`. */
static inline uint64_t split_key(uint64_t set, uint64_t all)
{
    return MIN(set, set ^ all);
}

typedef struct split {
    uint64_t key;
    double length; /* in a tally, summed over the trees that have it */
    int64_t trees;
    int32_t node; /* below it; in a tally, meaningless */
    bool is_inner;
} split;

/* Start from {0}, and release with mem_free(splits). They are sorted by key. */
typedef struct split_set {
    split *splits;
    int64_t count, trees;
} split_set;

/* Those of one tree. The two edges of a root are one. */
phylonn_status splits_of(phylonn_context *ctx, const leaf_tree *tree, split_set *out);

/* For a set that was filled by hand. */
void splits_sort(split_set *set);

/* Add the splits of `one` to a tally. */
phylonn_status splits_add(phylonn_context *ctx, const split_set *one, split_set *tally);

/* NULL if it is absent. */
const split *splits_find(const split_set *set, uint64_t key);

/* Give each inner edge the share of the tally's trees that have its split. */
phylonn_status splits_support(phylonn_context *ctx, const split_set *tally, leaf_tree *tree);

typedef struct tree_distance {
    double rf, nrf, weighted_rf, kf; /* Robinson and Foulds (1981); Kuhner and Felsenstein (1994) */
} tree_distance;

tree_distance splits_distance(const split_set *one, const split_set *other, int64_t leaves);

#endif
