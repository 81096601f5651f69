#include "diversification/methods/network/whitening.h"

#include "core/back_end.h"
#include "core/memory.h"
#include "diversification/methods/network/principal_axes.h"

#include <math.h>

static void multiply(const phylonn_context *ctx, float *c, const float *a, const float *b,
                     int64_t rows, int64_t inner, int64_t columns)
{
    product p = {c, a, b, rows, columns, inner, columns, inner, columns, false, false, false};
    host_kernels(ctx)->multiply_rowwise(NULL, &p);
}

phylonn_status whitening_fit(phylonn_context *ctx, feature_rows sample, float **map)
{
    int64_t size = sample.stride;
    float variances[MAX_FEATURES];
    *map = mem_alloc(ctx, size * size, sizeof **map);
    if (!*map) return PHYLONN_ERR_MEMORY;
    RETURN_IF_FAILED(principal_axes(ctx, sample, size, size, *map, variances));
    /* Half way to equal variances: all the way, the noise in minor axes is learnt too. */
    for (int64_t i = 0; i < size * size; i++)
        (*map)[i] *= powf(variances[i % size] + 1e-3F, -0.25F);
    return PHYLONN_OK;
}

void whiten(const phylonn_context *ctx, const float *map, feature_rows rows, float *out)
{
    multiply(ctx, out, rows.features, map, rows.count, rows.stride, rows.stride);
}

phylonn_status whitening_fold(phylonn_context *ctx, const float *map, int64_t features,
                              int64_t width, float *weights)
{
    float *trained = mem_copy(ctx, weights, (size_t)(features * width) * sizeof *weights);
    if (!trained) return PHYLONN_ERR_MEMORY;
    multiply(ctx, weights, map, trained, features, features, width);
    mem_free(trained);
    return PHYLONN_OK;
}
