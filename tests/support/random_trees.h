/* Random trees of any shape, whose tips are named t0, t1 and so on. */
#ifndef PHYLONN_TESTS_RANDOM_TREES_H
#define PHYLONN_TESTS_RANDOM_TREES_H

#include "support/support.h"

/* Returns a number that is uniform from 0 to 1, and advances the seed. */
static inline double next_share(uint64_t *seed)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*seed >> 11) / 9007199254740992.0;
}

/* Returns a random tree. Each join takes three subtrees with the chance `polytomies`, and otherwise
 * two. In a ladder it always takes the last subtree that was made. The lengths follow no clock, and
 * span several orders of magnitude. */
static inline phylonn_tree *random_tree(int64_t tips, double polytomies, bool is_ladder,
                                        uint64_t *seed)
{
    int64_t *parents = test_memory(2 * tips, sizeof *parents);
    int64_t *loose = test_memory(tips, sizeof *loose), count = tips;
    double *lengths = test_memory(2 * tips, sizeof *lengths);
    const char **labels = (const char **)test_memory(2 * tips, sizeof *labels);
    char(*names)[24] = test_memory(tips, sizeof *names);
    for (int64_t i = 0; i < tips; i++) {
        snprintf(names[i], sizeof names[i], "t%lld", (long long)i);
        labels[i] = names[i];
        loose[i] = i;
    }
    for (int64_t left = tips; left > 1; loose[left++] = count++) {
        const int children = left > 2 && next_share(seed) < polytomies ? 3 : 2;
        for (int child = 0; child < children; child++) {
            const int64_t pick = is_ladder ? left - 1 : (int64_t)(next_share(seed) * (double)left);
            parents[loose[pick]] = count;
            lengths[loose[pick]] = pow(next_share(seed), 4);
            loose[pick] = loose[--left];
        }
    }
    parents[count - 1] = -1;
    lengths[count - 1] = NAN;
    phylonn_tree *tree;
    assert_ok(phylonn_tree_from_parents(ctx, count, parents, lengths, labels, &tree));
    return keep_tree(tree);
}

#endif
