/* Mixtures of Gaussians in any number of dimensions: their densities, draws from them, and their
 * fit to weighted points. An importance sampler uses them as its proposals. */
#ifndef PHYLONN_MATH_GAUSSIANS_H
#define PHYLONN_MATH_GAUSSIANS_H

#include "core/context.h"
#include "math/numeric.h"

#include <math.h>

/* A view of one weighted Gaussian in a list. Let d be a point less the mean. Then for each i,
 * precision[i] (d[i] + the sum over j < i of coupling[i][j] d[j]) is an independent standard
 * normal.
 */
typedef struct gaussian {
    int64_t dimensions;
    double *weight, *mean, *precision;
    double *coupling; /* A square matrix, row by row. */
} gaussian;

/* A list of Gaussians. Set `dimensions`, to at most HALTON_DIMENSIONS, and leave the rest 0. The
 * owner frees `numbers`. */
typedef struct gaussian_list {
    int64_t dimensions, count;
    double *numbers;
} gaussian_list;

/* Returns how many numbers describe one Gaussian. */
static inline int64_t gaussian_size(int64_t dimensions)
{
    return 1 + dimensions * (2 + dimensions);
}

/* Returns a view that lasts until the list grows. */
static inline gaussian gaussian_at(const gaussian_list *list, int64_t index)
{
    const int64_t dimensions = list->dimensions;
    double *weight = list->numbers + index * gaussian_size(dimensions), *mean = weight + 1;
    return (gaussian){dimensions, weight, mean, mean + dimensions, mean + 2 * dimensions};
}

/* Appends a copy of `source`, which is of another list, or else a standard normal of weight 1. */
phylonn_status gaussian_append(phylonn_context *ctx, gaussian_list *list, const gaussian *source);

/* Returns the density at `z` times the weight, without the constant powers of 2 pi. */
static inline double gaussian_density(gaussian g, const double *z)
{
    double offsets[HALTON_DIMENSIONS], squares = 0, height = *g.weight;
    for (int64_t i = 0; i < g.dimensions; i++) {
        offsets[i] = z[i] - g.mean[i];
        double normal = offsets[i];
        for (int64_t j = 0; j < i; j++) normal += g.coupling[i * g.dimensions + j] * offsets[j];
        normal *= g.precision[i];
        squares += normal * normal;
        height *= g.precision[i];
    }
    return squares < 1000 ? height * exp(-squares / 2) : 0;
}

/* Sets `z` to draw `index`, from 1, of a quasi-random sequence. */
void gaussian_draw(gaussian g, int64_t index, double *z);

/* A point `z`, with its weight in a fit. */
typedef struct weighted_point {
    const double *z;
    double weight;
} weighted_point;

enum { MOST_FITTED_GAUSSIANS = 8 };

/* Replaces the contents of `mixture` by `parts` Gaussians, fitted to the points by expectation and
 * maximisation. The points' weights must sum to their effective number. */
phylonn_status gaussians_fit(phylonn_context *ctx, const weighted_point *points, int64_t count,
                             int64_t parts, gaussian_list *mixture);

#endif
