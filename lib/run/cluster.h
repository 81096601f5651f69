/* What the ranks of a cluster do together. Every rank must make each call. */
#ifndef PHYLONN_RUN_CLUSTER_H
#define PHYLONN_RUN_CLUSTER_H

#include "core/context.h"

static inline int64_t cluster_ranks(const phylonn_context *ctx)
{
    return MAX(ctx->cluster.ranks, 1);
}

/* As the callbacks of the same names. */
phylonn_status cluster_gather(phylonn_context *ctx, void *blocks, const int64_t *bytes);
phylonn_status cluster_sum(phylonn_context *ctx, float *values, int64_t count);

/* `all` has `bytes` for each rank. */
phylonn_status cluster_gather_equal(phylonn_context *ctx, const void *own, int64_t bytes,
                                    void *all);

/* Sum in the order of the ranks, so that each gets the same bits. */
phylonn_status cluster_total(phylonn_context *ctx, double *values, int64_t count);

/* Give every rank the bytes of rank 0. */
phylonn_status cluster_broadcast(phylonn_context *ctx, void *block, int64_t bytes);

/* Wait for every rank, and fail unless all bring the same value. `what` is what it was taken from.
 */
phylonn_status cluster_agree(phylonn_context *ctx, int64_t value, const char *what);

phylonn_status cluster_disagreement(phylonn_context *ctx, const char *what);

#endif
