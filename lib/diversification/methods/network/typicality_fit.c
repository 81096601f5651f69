/* Fits the test of typicality.h to training trees. */
#include "core/memory.h"
#include "diversification/methods/network/encoders/principal_axes.h"
#include "diversification/methods/network/typicality.h"
#include "math/numeric.h"
#include "nn/algebra.h"

#include <math.h>

enum { POINTS_AT_ONCE = 32, COLUMNS_AT_ONCE = 192 };

static const double refused_share = 0.001;

/* The trees from which the points are chosen, with a column of coordinates for each. */
typedef struct candidates {
    int64_t count;
    float *coordinates; /* a last row holds each tree's squared length along them */
    float *left_out, *nearest;
    float *totals; /* The running sums of `nearest`. */
} candidates;

static void place_candidates(const kernel_table *kernels, const typicality *test,
                             feature_rows sample, const candidates *pool)
{
    for (int64_t i = 0; i < pool->count; i++) {
        float point[TYPICAL_COORDINATES], square = 0;
        typicality_project(kernels, test,
                           (feature_rows){sample.features + i * sample.stride, 1, sample.stride},
                           point);
        for (int64_t axis = 0; axis < TYPICAL_AXES; axis++) {
            pool->coordinates[axis * pool->count + i] = point[axis];
            square += point[axis] * point[axis];
        }
        pool->coordinates[TYPICAL_AXES * pool->count + i] = square;
        pool->left_out[i] = sqrtf(point[TYPICAL_AXES]);
        pool->nearest[i] = INFINITY;
    }
}

static float coordinate(const candidates *pool, int64_t axis, int64_t i)
{
    return pool->coordinates[axis * pool->count + i];
}

/* Lowers each tree's `nearest` by its squared distances to these points, and sums them again. */
static void add_points(const kernel_table *kernels, const candidates *pool, const int64_t *points,
                       int64_t count)
{
    float queries[POINTS_AT_ONCE][TYPICAL_COORDINATES], scores[POINTS_AT_ONCE][COLUMNS_AT_ONCE];
    for (int64_t k = 0; k < count; k++)
        for (int64_t axis = 0; axis < TYPICAL_COORDINATES; axis++)
            queries[k][axis] = axis < TYPICAL_AXES ? -2 * coordinate(pool, axis, points[k]) : 1;
    double total = 0;
    for (int64_t first = 0; first < pool->count; first += COLUMNS_AT_ONCE) {
        const int64_t columns = MIN(pool->count - first, (int64_t)COLUMNS_AT_ONCE);
        float *nearest = pool->nearest + first;
        product p = plain_product(scores[0], queries[0], pool->coordinates + first, count,
                                  TYPICAL_COORDINATES, columns);
        p.c_stride = COLUMNS_AT_ONCE;
        p.b_stride = pool->count;
        kernels->multiply_rowwise(NULL, &p);
        for (int64_t k = 0; k < count; k++) {
            const float square = coordinate(pool, TYPICAL_AXES, points[k]);
            for (int64_t i = 0; i < columns; i++)
                nearest[i] = MIN(nearest[i], MAX(0, scores[k][i] + square));
        }
        for (int64_t i = 0; i < columns; i++) {
            total += nearest[i];
            pool->totals[first + i] = (float)total;
        }
    }
}

/* Draws the next point, in proportion to its squared distance from those chosen, as in k-means++.
 * That thins the crowded middle and keeps the fringe, so a few thousand stand for the whole sample.
 * The `recent` points are not yet counted in `nearest`. They act by rejecting the draw, and then
 * this returns -1. */
static int64_t draw_point(const candidates *pool, const int64_t *recent, int64_t count,
                          random_stream *random)
{
    const double wanted = random_uniform(random) * pool->totals[pool->count - 1];
    const int64_t next = first_at_least(pool->totals, pool->count, wanted);
    const double least = random_uniform(random) * pool->nearest[next];
    for (int64_t k = 0; k < count; k++) {
        double square = 0;
        for (int64_t axis = 0; axis < TYPICAL_AXES; axis++)
            square += pow(coordinate(pool, axis, next) - coordinate(pool, axis, recent[k]), 2);
        if (square < least) return -1;
    }
    return next;
}

static phylonn_status draw_points(phylonn_context *ctx, const candidates *pool, uint64_t seed,
                                  int64_t *chosen)
{
    random_stream random = random_open(seed, RANDOM_TYPICAL_TREES, 0);
    for (int64_t added = 0, count = 1; count < TYPICAL_POINTS;) {
        add_points(host_kernels(ctx), pool, chosen + added, count - added);
        added = count;
        for (int tried = 0; tried < POINTS_AT_ONCE && count < TYPICAL_POINTS; tried++) {
            const int64_t next = draw_point(pool, chosen + added, count - added, &random);
            if (next >= 0) chosen[count++] = next;
        }
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    return PHYLONN_OK;
}

static void encode(const float *values, const int64_t *chosen, float *step, int8_t *codes)
{
    float largest = 1e-6F;
    for (int64_t i = 0; i < TYPICAL_POINTS; i++) largest = MAX(largest, fabsf(values[chosen[i]]));
    *step = largest / INT8_MAX;
    for (int64_t i = 0; i < TYPICAL_POINTS; i++)
        codes[i] = (int8_t)lrintf(values[chosen[i]] / *step);
}

static phylonn_status choose_points(phylonn_context *ctx, feature_rows sample, uint64_t seed,
                                    typicality *test)
{
    int64_t count = sample.count, chosen[TYPICAL_POINTS];
    float *space = mem_alloc(ctx, (TYPICAL_COORDINATES + 3) * count, sizeof *space);
    if (!space) return PHYLONN_ERR_MEMORY;
    float *rest = space + TYPICAL_COORDINATES * count;
    candidates pool = {count, space, rest, rest + count, rest + 2 * count};
    place_candidates(host_kernels(ctx), test, sample, &pool);
    for (int64_t i = 0; i < TYPICAL_POINTS; i++) chosen[i] = i % count;
    const phylonn_status status =
        count > TYPICAL_POINTS ? draw_points(ctx, &pool, seed, chosen) : ctx_poll(ctx);
    for (int64_t axis = 0; axis < TYPICAL_COORDINATES; axis++)
        encode(axis < TYPICAL_AXES ? space + axis * count : pool.left_out, chosen,
               &test->steps[axis], test->codes + axis * TYPICAL_POINTS);
    typicality_prepare(test);
    mem_free(space);
    return status;
}

phylonn_status typicality_fit(phylonn_context *ctx, feature_rows training, feature_rows held_out,
                              uint64_t seed, typicality *test)
{
    training.count = MIN(training.count, TYPICAL_SAMPLE);
    RETURN_IF_FAILED(
        principal_axes(ctx, training, PROFILE_FEATURES, TYPICAL_AXES, test->basis, NULL));
    RETURN_IF_FAILED(choose_points(ctx, training, seed, test));
    double *all = mem_alloc(ctx, 2 * held_out.count, sizeof *all);
    if (!all) return PHYLONN_ERR_MEMORY;
    for (int64_t first = 0; first < held_out.count; first += TYPICAL_BATCH) {
        float distances[TYPICAL_BATCH];
        feature_rows rows = {held_out.features + first * held_out.stride,
                             MIN(TYPICAL_BATCH, held_out.count - first), held_out.stride};
        typicality_distances(host_kernels(ctx), test, rows, distances);
        for (int64_t i = 0; i < rows.count; i++) all[first + i] = distances[i];
    }
    sort_descending(all, all + held_out.count, held_out.count);
    test->limit = (float)all[(int64_t)(refused_share * (double)held_out.count)];
    /* The farthest of a few hundred is nearer than that share would be. */
    if (refused_share * (double)held_out.count < 1) test->limit *= 1.5F;
    mem_free(all);
    return PHYLONN_OK;
}
