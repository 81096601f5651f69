#include "run/cluster.h"

#include "core/options.h"

#include <string.h>

enum { MAX_RANKS = 1 << 16, TOTALS_AT_ONCE = 256 };

static const phylonn_cluster alone = {.ranks = 1};

void phylonn_cluster_init(phylonn_cluster *cluster, size_t size)
{
    options_init(cluster, size, &alone, sizeof alone);
}

phylonn_status phylonn_context_set_cluster(phylonn_context *ctx, const phylonn_cluster *cluster)
{
    if (!ctx) return PHYLONN_ERR_ARGUMENT;
    phylonn_cluster own;
    RETURN_IF_FAILED(options_import(ctx, &own, cluster, &alone, sizeof alone));
    const double last = (double)own.ranks - 1;
    RETURN_IF_FAILED(options_require_between(ctx, "ranks", (double)own.ranks, 1, MAX_RANKS));
    RETURN_IF_FAILED(options_require_between(ctx, "rank", (double)own.rank, 0, last));
    RETURN_IF_FAILED(options_require_between(ctx, "local_rank", (double)own.local_rank, 0, last));
    if (own.ranks > 1 && (!own.gather || !own.sum)) return ctx_null_argument(ctx, __func__);
    /* A size for each rank, and then its values. The context frees it without core/memory.h. */
    void *scratch = ctx->allocator.allocate(
        ctx->allocator.user, (size_t)own.ranks * (1 + TOTALS_AT_ONCE) * sizeof(double));
    if (!scratch) return ctx_out_of_memory(ctx);
    if (ctx->cluster_scratch) ctx->allocator.release(ctx->allocator.user, ctx->cluster_scratch);
    ctx->cluster_scratch = scratch;
    ctx->cluster = own;
    return PHYLONN_OK;
}

static phylonn_status status_of(phylonn_context *ctx, int failure)
{
    return failure ? ctx_fail(ctx, PHYLONN_ERR_CANCELLED, "another rank stopped") : PHYLONN_OK;
}

phylonn_status cluster_gather(phylonn_context *ctx, void *blocks, const int64_t *bytes)
{
    if (cluster_ranks(ctx) == 1) return PHYLONN_OK;
    return status_of(ctx, ctx->cluster.gather(ctx->cluster.user, blocks, bytes));
}

phylonn_status cluster_sum(phylonn_context *ctx, float *values, int64_t count)
{
    if (cluster_ranks(ctx) == 1) return PHYLONN_OK;
    return status_of(ctx, ctx->cluster.sum(ctx->cluster.user, values, count));
}

static phylonn_status gather_sizes(phylonn_context *ctx, void *blocks, int64_t first,
                                   int64_t others)
{
    int64_t *bytes = ctx->cluster_scratch;
    for (int64_t r = 0; r < cluster_ranks(ctx); r++) bytes[r] = r ? others : first;
    return cluster_gather(ctx, blocks, bytes);
}

phylonn_status cluster_gather_equal(phylonn_context *ctx, const void *own, int64_t bytes, void *all)
{
    memcpy((char *)all + ctx->cluster.rank * bytes, own, (size_t)bytes);
    return cluster_ranks(ctx) == 1 ? PHYLONN_OK : gather_sizes(ctx, all, bytes, bytes);
}

phylonn_status cluster_total(phylonn_context *ctx, double *values, int64_t count)
{
    const int64_t ranks = cluster_ranks(ctx);
    for (int64_t first = 0; ranks > 1 && first < count; first += TOTALS_AT_ONCE) {
        double *all = (double *)ctx->cluster_scratch + ranks, *own = values + first;
        const int64_t size = MIN(count - first, (int64_t)TOTALS_AT_ONCE);
        RETURN_IF_FAILED(cluster_gather_equal(ctx, own, size * (int64_t)sizeof *own, all));
        memcpy(own, all, (size_t)size * sizeof *own);
        for (int64_t r = 1; r < ranks; r++)
            for (int64_t i = 0; i < size; i++) own[i] += all[r * size + i];
    }
    return PHYLONN_OK;
}

phylonn_status cluster_broadcast(phylonn_context *ctx, void *block, int64_t bytes)
{
    return cluster_ranks(ctx) == 1 ? PHYLONN_OK : gather_sizes(ctx, block, bytes, 0);
}

phylonn_status cluster_disagreement(phylonn_context *ctx, const char *what)
{
    return ctx_fail(ctx, PHYLONN_ERR_IO,
                    "the ranks (MPI processes) disagree about %s; they must all see the same "
                    "files, on one shared file system",
                    what);
}

phylonn_status cluster_agree(phylonn_context *ctx, int64_t value, const char *what)
{
    int64_t first = value;
    RETURN_IF_FAILED(cluster_broadcast(ctx, &first, sizeof first));
    double dissenters = first != value;
    RETURN_IF_FAILED(cluster_total(ctx, &dissenters, 1));
    return dissenters > 0 ? cluster_disagreement(ctx, what) : PHYLONN_OK;
}
