#include "diversification/methods/network/typicality.h"

#include "nn/algebra.h"

#include <math.h>
#include <string.h>

enum { NEIGHBOURS = 5, SEARCH_BLOCK = 256 };

void typicality_project(const kernel_table *kernels, const typicality *test, feature_rows rows,
                        float *coordinates)
{
    product p = plain_product(coordinates, rows.features, test->basis, rows.count, PROFILE_FEATURES,
                              TYPICAL_AXES);
    p.c_stride = TYPICAL_COORDINATES;
    p.a_stride = rows.stride;
    kernels->multiply_rowwise(NULL, &p);
    for (int64_t row = 0; row < rows.count; row++, coordinates += TYPICAL_COORDINATES) {
        float whole = 0, explained = 0;
        kernels->sum(NULL, &whole, rows.features + row * rows.stride, PROFILE_FEATURES, true);
        kernels->sum(NULL, &explained, coordinates, TYPICAL_AXES, true);
        coordinates[TYPICAL_AXES] = MAX(0, whole - explained);
    }
}

static void keep_nearest(const float *scores, float *nearest)
{
    /* Most blocks have no nearer point. This loop has no branch, so that it is vectorised. */
    int any = 0;
    for (int i = 0; i < SEARCH_BLOCK; i++) any |= scores[i] < nearest[NEIGHBOURS - 1];
    for (int i = 0; any && i < SEARCH_BLOCK; i++) {
        if (!(scores[i] < nearest[NEIGHBOURS - 1])) continue;
        int at = NEIGHBOURS - 1;
        for (; at > 0 && scores[i] < nearest[at - 1]; at--) nearest[at] = nearest[at - 1];
        nearest[at] = scores[i];
    }
}

void typicality_distances(const kernel_table *kernels, const typicality *test, feature_rows rows,
                          float *distances)
{
    float queries[TYPICAL_BATCH * TYPICAL_COORDINATES], scores[TYPICAL_BATCH * SEARCH_BLOCK];
    float nearest[TYPICAL_BATCH][NEIGHBOURS], lengths[TYPICAL_BATCH];
    typicality_project(kernels, test, rows, queries);
    for (int64_t row = 0; row < rows.count; row++) { /* |q - p|^2 = |q|^2 + (-2q, 1).(p, |p|^2) */
        float *query = queries + row * TYPICAL_COORDINATES;
        lengths[row] = query[TYPICAL_AXES];
        kernels->sum(NULL, &lengths[row], query, TYPICAL_AXES, true);
        for (int axis = 0; axis < TYPICAL_AXES; axis++) query[axis] *= -2;
        query[TYPICAL_AXES] = 1;
        for (int i = 0; i < NEIGHBOURS; i++) nearest[row][i] = INFINITY;
    }
    for (int64_t first = 0; first < TYPICAL_POINTS; first += SEARCH_BLOCK) {
        product p = plain_product(scores, queries, test->points + first, rows.count,
                                  TYPICAL_COORDINATES, SEARCH_BLOCK);
        p.b_stride = TYPICAL_POINTS;
        kernels->multiply_rowwise(NULL, &p);
        for (int64_t row = 0; row < rows.count; row++)
            keep_nearest(scores + row * SEARCH_BLOCK, nearest[row]);
    }
    for (int64_t row = 0; row < rows.count; row++) {
        distances[row] = 0;
        for (int i = 0; i < NEIGHBOURS; i++)
            distances[row] += sqrtf(MAX(0, lengths[row] + nearest[row][i])) / NEIGHBOURS;
    }
}

void typicality_prepare(typicality *test)
{
    float *squares = test->points + (int64_t)TYPICAL_AXES * TYPICAL_POINTS;
    memset(squares, 0, TYPICAL_POINTS * sizeof *squares);
    for (int64_t axis = 0; axis < TYPICAL_COORDINATES; axis++) {
        for (int64_t i = 0; i < TYPICAL_POINTS; i++) {
            float value = test->steps[axis] * (float)test->codes[axis * TYPICAL_POINTS + i];
            if (axis < TYPICAL_AXES) test->points[axis * TYPICAL_POINTS + i] = value;
            squares[i] += value * value;
        }
    }
}
