#include "tree/statistics/statistics.h"

#include "core/memory.h"

#include <math.h>

#define STATISTIC_ENTRY(name, type, family) {#name, PHYLONN_##type, FAMILY_##family},

const statistic_description statistic_descriptions[STATISTIC_COUNT] = {
    EACH_STATISTIC(STATISTIC_ENTRY)};

void *statistics_scratch(phylonn_context *ctx, statistics_job *job, int64_t count, size_t size)
{
    if (mem_reserve(ctx, &job->scratch, count, size) != PHYLONN_OK) return NULL;
    return memset(job->scratch, 0, (size_t)count * size);
}

phylonn_status family_statistics(phylonn_context *ctx, int family, statistics_job *job)
{
    static phylonn_status (*const families[FAMILY_COUNT])(phylonn_context *, statistics_job *) = {
        balance_statistics, depth_statistics,     timing_statistics,
        beta_statistic,     centrality_statistic, spectrum_statistics};
    return families[family](ctx, job);
}

phylonn_status all_statistics(phylonn_context *ctx, statistics_job *job)
{
    if (job->tree->tips > MAX_SPECTRUM_TIPS)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "the Laplacian spectrum is limited to %d tips",
                        MAX_SPECTRUM_TIPS);
    for (int i = 0; i < STATISTIC_COUNT; i++) job->values[i] = NAN;
    for (int family = 0; family < FAMILY_COUNT; family++)
        RETURN_IF_FAILED(family_statistics(ctx, family, job));
    return PHYLONN_OK;
}
