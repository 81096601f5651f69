/* Random variates that are not in any hot loop. */
#ifndef PHYLONN_MATH_VARIATES_H
#define PHYLONN_MATH_VARIATES_H

#include "core/random.h"
#include "math/numeric.h"

#include <math.h>

/* Returns a standard normal variate. */
static inline double random_normal(random_stream *stream)
{
    return normal_quantile(random_uniform(stream));
}

/* Returns an exponential waiting time at this rate. */
static inline double random_wait(random_stream *stream, double rate)
{
    return -log(random_uniform(stream)) / rate;
}

/* Returns a gamma variate of rate 1, by the method of Marsaglia and Tsang (2000). */
static inline double random_gamma_variate(random_stream *stream, double shape)
{
    const double boost = shape < 1 ? pow(random_uniform(stream), 1 / shape) : 1;
    const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
    for (;;) {
        double x = random_normal(stream), v = pow(1 + x / sqrt(9 * d), 3);
        if (v > 0 && log(random_uniform(stream)) < x * x / 2 + d * (1 - v + log(v)))
            return boost * d * v;
    }
}

#endif
