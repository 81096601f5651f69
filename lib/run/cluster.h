/* What the ranks of a cluster do together. A rank is one process of a parallel job. Every rank must
 * make each of these calls, in the same order. */
#ifndef PHYLONN_RUN_CLUSTER_H
#define PHYLONN_RUN_CLUSTER_H

#include "core/context.h"

/* Returns the number of ranks, which is 1 without a cluster. This call needs no other rank. */
static inline int64_t cluster_ranks(const phylonn_context *ctx)
{
    return MAX(ctx->cluster.ranks, 1);
}

/* Gives every rank the blocks of all ranks, which lie one after another. `bytes` has their
 * sizes. */
phylonn_status cluster_gather(phylonn_context *ctx, void *blocks, const int64_t *bytes);

/* Replaces each value with its sum over the ranks, in whatever order the cluster adds them. */
phylonn_status cluster_sum(phylonn_context *ctx, float *values, int64_t count);

/* Gathers `bytes` bytes from each rank's `own` into `all`, in the order of the ranks. */
phylonn_status cluster_gather_equal(phylonn_context *ctx, const void *own, int64_t bytes,
                                    void *all);

/* Replaces each value with its sum in the order of the ranks, so that all get the same bits. */
phylonn_status cluster_total(phylonn_context *ctx, double *values, int64_t count);

/* Gives every rank the bytes of rank 0. */
phylonn_status cluster_broadcast(phylonn_context *ctx, void *block, int64_t bytes);

/* Waits for every rank, and fails unless all bring the same value. `what` names the source of the
 * value, for the message. */
phylonn_status cluster_agree(phylonn_context *ctx, int64_t value, const char *what);

/* Fails with the message that the ranks see `what` differently. This call needs no other rank. */
phylonn_status cluster_disagreement(phylonn_context *ctx, const char *what);

#endif
