#include "sequence/infer/phyloformer/patterns.h"

#include "core/memory.h"

#include <stdlib.h>

static int compare_columns(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

phylonn_status site_patterns_find(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  int64_t unit, site_patterns *out)
{
    const int64_t sites = alignment->sites, step = alignment->count + 1;
    *out = (site_patterns){.columns = mem_alloc(ctx, sites + unit, sizeof *out->columns),
                           .sites = mem_zeroed(ctx, sites + unit, sizeof *out->sites),
                           .residues = mem_zeroed(ctx, sites, (size_t)step)};
    if (!out->columns || !out->sites || !out->residues) return PHYLONN_ERR_MEMORY;
    for (int64_t site = 0; site < sites; site++) {
        out->columns[site] = out->residues + site * step;
        for (int64_t i = 0; i < alignment->count; i++)
            out->residues[site * step + i] = alignment_row(alignment, i)[site];
    }
    qsort(out->columns, (size_t)sites, sizeof *out->columns, compare_columns);
    for (int64_t site = 0; site < sites; site++) {
        if (site == 0 || strcmp(out->columns[site], out->columns[out->count - 1]) != 0)
            out->columns[out->count++] = out->columns[site];
        out->sites[out->count - 1]++;
    }
    while (out->count % unit) out->columns[out->count++] = out->columns[0];
    return PHYLONN_OK;
}

void site_patterns_release(site_patterns *patterns)
{
    mem_free(patterns->columns);
    mem_free(patterns->sites);
    mem_free(patterns->residues);
    *patterns = (site_patterns){0};
}
