#include "diversification/methods/network/encoders/principal_axes.h"

#include "core/memory.h"
#include "math/eigen.h"
#include "nn/algebra.h"

#include <math.h>

enum { SAMPLE_ROWS = 50000, ROWS_AT_ONCE = 128 };

phylonn_status principal_axes(phylonn_context *ctx, feature_rows rows, int64_t size, int64_t count,
                              float *basis, float *variances)
{
    double *matrix = mem_zeroed(ctx, (3 * size + 1) * size, sizeof *matrix);
    if (!matrix) return PHYLONN_ERR_MEMORY;
    double *vectors = matrix + size * size, *values = vectors + size * size;
    int64_t used = MIN(rows.count, SAMPLE_ROWS);
    float *part = (float *)(values + size);
    for (int64_t row = 0; row < used; row += ROWS_AT_ONCE) {
        const float *x = rows.features + row * rows.stride;
        product p = plain_product(part, x, x, size, MIN(used - row, (int64_t)ROWS_AT_ONCE), size);
        p.a_stride = p.b_stride = rows.stride;
        p.transpose_a = true;
        host_kernels(ctx)->multiply_rowwise(NULL, &p);
        for (int64_t i = 0; i < size * size; i++) matrix[i] += part[i];
    }
    bool found = symmetric_eigenvectors(matrix, size, values, vectors);
    for (int64_t axis = 0; axis < count; axis++) {
        for (int64_t i = 0; i < size; i++)
            basis[i * count + axis] = (float)vectors[axis * size + i];
        if (variances) variances[axis] = (float)(MAX(values[axis], 0) / (double)used);
    }
    mem_free(matrix);
    return found ? PHYLONN_OK
                 : ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                            "the principal components of the training trees' features could not be "
                            "computed");
}

phylonn_status whitening_fit(phylonn_context *ctx, feature_rows sample, float **map)
{
    int64_t size = sample.stride;
    float variances[MAX_FEATURES] = {0};
    *map = mem_alloc(ctx, size * size, sizeof **map);
    if (!*map) return PHYLONN_ERR_MEMORY;
    RETURN_IF_FAILED(principal_axes(ctx, sample, size, size, *map, variances));
    /* Half way to equal variances: all the way, the noise in minor axes is learnt too. */
    for (int64_t i = 0; i < size * size; i++)
        (*map)[i] *= powf(variances[i % size] + 1e-3F, -0.25F);
    return PHYLONN_OK;
}

phylonn_status whitening_fold(phylonn_context *ctx, const float *map, int64_t features,
                              int64_t width, float *weights)
{
    float *trained = mem_copy(ctx, weights, (size_t)(features * width) * sizeof *weights);
    if (!trained) return PHYLONN_ERR_MEMORY;
    const product p = plain_product(weights, map, trained, features, features, width);
    host_kernels(ctx)->multiply_rowwise(NULL, &p);
    mem_free(trained);
    return PHYLONN_OK;
}
