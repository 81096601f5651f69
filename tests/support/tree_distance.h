/* How far apart two trees of the same leaves are. */
#ifndef PHYLONN_TESTS_TREE_DISTANCE_H
#define PHYLONN_TESTS_TREE_DISTANCE_H

#include "support/support.h"
#include "tree/splits.h"

static inline tree_distance distance_between(const leaf_tree *one, const leaf_tree *other)
{
    split_set sets[2] = {0};
    assert_ok(splits_of(ctx, one, &sets[0]));
    assert_ok(splits_of(ctx, other, &sets[1]));
    const tree_distance gap = splits_distance(&sets[0], &sets[1], one->leaves);
    mem_free(sets[0].splits);
    mem_free(sets[1].splits);
    return gap;
}

#endif
