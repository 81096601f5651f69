/* How far apart two trees of the same leaves are. */
#ifndef PHYLONN_TESTS_TREE_DISTANCE_H
#define PHYLONN_TESTS_TREE_DISTANCE_H

#include "support/support.h"
#include "tree/splits.h"

/* Returns the RF and KF distances between two trees. */
static inline tree_distance distance_between(const leaf_tree *first, const leaf_tree *second)
{
    split_set sets[2] = {0};
    assert_ok(splits_of(ctx, first, &sets[0]));
    assert_ok(splits_of(ctx, second, &sets[1]));
    const tree_distance gap = splits_distance(&sets[0], &sets[1], first->leaves);
    mem_free(sets[0].splits);
    mem_free(sets[1].splits);
    return gap;
}

#endif
