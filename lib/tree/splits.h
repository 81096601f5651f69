/* A split is the division of the leaves that one edge makes. These functions list a tree's splits,
 * count them over trees, and compare trees by them. A split is known by a 64-bit hash, its key,
 * which two of a million splits share with a chance of 3e-8. */
#ifndef PHYLONN_TREE_SPLITS_H
#define PHYLONN_TREE_SPLITS_H

#include "tree/leaf_tree.h"

/* Returns a leaf's key. The key of a set of leaves is the XOR of theirs. */
uint64_t leaf_key(int64_t leaf);

/* Returns the key of the split between a set of leaves and the rest of `all`, which is the same
 * from either side. */
static inline uint64_t split_key(uint64_t set, uint64_t all)
{
    return MIN(set, set ^ all);
}

typedef struct split {
    uint64_t key;
    double length;
    int64_t trees; /* how many of those that splits_count() was given have it */
    int32_t node;  /* the node below its edge */
    bool is_inner;
} split;

/* The splits of one tree, sorted by key. A zeroed struct is empty.
 * Release it with mem_free(splits). */
typedef struct split_set {
    split *splits;
    int64_t count, trees;
} split_set;

/* Lists the splits of one tree. The two edges of a root make one split. */
phylonn_status splits_of(phylonn_context *ctx, const leaf_tree *tree, split_set *out);

/* Sorts a set that the caller has filled. */
void splits_sort(split_set *set);

/* Counts one more tree, whose splits are `set`, in the `trees` of the tally and of each split that
 * the two share. The tally starts as the splits of the tree whose supports are wanted. */
void splits_count(const split_set *set, split_set *tally);

/* Returns the split with this key, or NULL if the set has none. */
const split *splits_find(const split_set *set, uint64_t key);

/* Sets each inner edge's support to the share of the tally's trees that have its split. */
phylonn_status splits_support(phylonn_context *ctx, const split_set *tally, leaf_tree *tree);

typedef struct tree_distance {
    double rf;          /* the splits that only one tree has (Robinson and Foulds 1981) */
    double nrf;         /* the same, over the most that two binary trees can have */
    double weighted_rf; /* the summed differences in the splits' lengths */
    double kf;          /* the root of their summed squares (Kuhner and Felsenstein 1994) */
} tree_distance;

/* Computes the distances between two trees with the same leaves, from their splits. */
tree_distance splits_distance(const split_set *first, const split_set *second, int64_t leaves);

#endif
