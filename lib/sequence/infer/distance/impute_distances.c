/* Fills in the distances that the sites do not give. */
#include "sequence/infer/distance/pairwise.h"

#include <math.h>

/* The upper triangle gets the results first, so that none depends on another. */
static phylonn_status impute_once(phylonn_context *ctx, int64_t count, double *distances,
                                  bool *has_imputed)
{
    *has_imputed = false;
    for (int64_t a = 0; a < count; a++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        for (int64_t b = a + 1; b < count; b++) {
            if (!isnan(distances[b * count + a])) continue;
            double *found = &distances[a * count + b];
            for (int64_t k = 0; k < count; k++)
                *found = fmin(*found, distances[MAX(a, k) * count + MIN(a, k)] +
                                          distances[MAX(b, k) * count + MIN(b, k)]);
            *has_imputed |= !isnan(*found);
        }
    }
    for (int64_t a = 0; *has_imputed && a < count; a++)
        for (int64_t b = 0; b < a; b++) distances[a * count + b] = distances[b * count + a];
    return PHYLONN_OK;
}

static int64_t count_unknown(const double *row, int64_t count)
{
    int64_t unknown = 0;
    for (int64_t i = 0; i < count; i++) unknown += isnan(row[i]) != 0;
    return unknown;
}

phylonn_status impute_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                double *distances)
{
    const int64_t count = alignment->count;
    for (bool has_imputed = true; has_imputed;)
        RETURN_IF_FAILED(impute_once(ctx, count, distances, &has_imputed));
    int64_t loneliest = 0, most = 0, other = 0;
    for (int64_t a = 0; a < count; a++) {
        const int64_t unknown = count_unknown(distances + a * count, count);
        if (unknown > most) loneliest = a;
        most = MAX(most, unknown);
    }
    if (most == 0) return PHYLONN_OK;
    if (most == count - 1)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "'%.200s' has no known residue at any site where another sequence has one, "
                        "so its distances cannot be estimated; remove it",
                        alignment->names[loneliest]);
    while (!isnan(distances[loneliest * count + other])) other++;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "'%.200s' and '%.200s' share no site, and no chain of sequences joins them; "
                    "analyse their two groups of sequences separately",
                    alignment->names[loneliest], alignment->names[other]);
}
