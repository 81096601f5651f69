#include "sequence/alignment/patterns.h"

#include "core/memory.h"

#include <stdlib.h>

phylonn_status site_patterns_find(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  const int64_t *sites, int64_t count, int64_t unit,
                                  site_patterns *out)
{
    const int64_t step = alignment->count + 1;
    *out = (site_patterns){.columns = mem_alloc(ctx, count + unit, sizeof *out->columns),
                           .sites = mem_zeroed(ctx, count + unit, sizeof *out->sites),
                           .residues = mem_zeroed(ctx, count, (size_t)step)};
    if (!out->columns || !out->sites || !out->residues) return PHYLONN_ERR_MEMORY;
    for (int64_t site = 0; site < count; site++) {
        out->columns[site] = out->residues + site * step;
        for (int64_t i = 0; i < alignment->count; i++)
            out->residues[site * step + i] =
                alignment_row(alignment, i)[sites ? sites[site] : site];
    }
    qsort((void *)out->columns, (size_t)count, sizeof *out->columns, compare_strings);
    for (int64_t site = 0; site < count; site++) {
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
}

phylonn_status count_repeated_sequences(phylonn_context *ctx, const phylonn_alignment *alignment,
                                        int64_t *repeats)
{
    *repeats = 0;
    const char **rows = mem_alloc(ctx, alignment->count, sizeof *rows);
    if (!rows) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < alignment->count; i++) rows[i] = alignment_row(alignment, i);
    qsort((void *)rows, (size_t)alignment->count, sizeof *rows, compare_strings);
    for (int64_t i = 1; i < alignment->count; i++) *repeats += strcmp(rows[i - 1], rows[i]) == 0;
    mem_free(rows);
    return PHYLONN_OK;
}
