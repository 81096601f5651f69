/* A distance for each unordered pair of sequences, as a network's output. */
#ifndef PHYLONN_SEQUENCE_INFER_NETWORK_PAIRS_H
#define PHYLONN_SEQUENCE_INFER_NETWORK_PAIRS_H

#include "core/metadata.h"
#include "nn/tape.h"
#include "tree/leaf_tree.h"

static inline int64_t pairs_among(int64_t count)
{
    return count * (count - 1) / 2;
}

/* Returns the place of the pair of sequences `i` and `j` in a list of all pairs. */
static inline int64_t pair_number(int64_t i, int64_t j)
{
    return pairs_among(MAX(i, j)) + MIN(i, j);
}

/* Spreads the pairs' distances over a square matrix. A negative distance becomes 0, and one that is
 * not finite is a failure. */
phylonn_status pairs_to_square(phylonn_context *ctx, const float *distances, int64_t count,
                               double *square);

typedef enum pair_loss { LOSS_ABSOLUTE, LOSS_RELATIVE, LOSS_NONE } pair_loss;

/* These two write and read the entry `loss` of a network's metadata. A `name` of NULL keeps the
 * entry, or means `preset` if there is none. */
phylonn_status pair_loss_record(phylonn_context *ctx, json_t *metadata, const char *name,
                                pair_loss preset);
phylonn_status pair_loss_restore(phylonn_context *ctx, const json_t *metadata, pair_loss *out);

/* Adds to the tape the mean error of a column of distances, against the lengths of the tree's
 * paths. */
void add_pair_loss(tape *t, pair_loss loss, tensor *distances, const leaf_tree *tree);

#endif
