/* Quantiles of weighted draws, in linear time and continuous in both values and weights. */
#ifndef PHYLONN_MATH_QUANTILES_H
#define PHYLONN_MATH_QUANTILES_H

#include <stdint.h>

typedef struct moments {
    double mean, deviation;
} moments;

/* In both, the weights must not all be 0. */
moments weighted_moments(const float *values, const float *weights, int64_t count);

/* `scratch` holds `count` floats. */
void weighted_quantiles(const float *values, const float *weights, int64_t count, float *scratch,
                        const double *levels, int64_t level_count, double *quantiles);

#endif
