#include "diversification/methods/network/principal_axes.h"

#include "core/back_end.h"
#include "core/memory.h"
#include "math/eigen.h"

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
        host_kernels(ctx)->multiply_rowwise(
            NULL, &(product){.c = part,
                             .a = x,
                             .b = x,
                             .rows = size,
                             .columns = size,
                             .inner = MIN(used - row, (int64_t)ROWS_AT_ONCE),
                             .c_stride = size,
                             .a_stride = rows.stride,
                             .b_stride = rows.stride,
                             .transpose_a = true});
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
                 : ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "the features have no principal axes");
}
