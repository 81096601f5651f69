/* Quantiles of weighted draws, in linear time and continuous in both values and weights. */
#ifndef PHYLONN_MATH_QUANTILES_H
#define PHYLONN_MATH_QUANTILES_H

#include <stdint.h>

typedef struct moments {
    double mean, deviation;
} moments;

/* Returns the weighted mean and standard deviation. The weights must not all be 0. */
moments weighted_moments(const float *values, const float *weights, int64_t count);

/* Computes the quantile at each of `levels`. The weights must not all be 0, and `scratch` must have
 * room for `count` floats. */
void weighted_quantiles(const float *values, const float *weights, int64_t count, float *scratch,
                        const double *levels, int64_t level_count, double *quantiles);

#endif
