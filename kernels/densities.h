/* Losses of one number, from a network's raw outputs r. A target is a value x and a scale. There
 * are few of them, so every back end takes these same steps in double precision. */
#ifndef PHYLONN_KERNELS_DENSITIES_H
#define PHYLONN_KERNELS_DENSITIES_H

#include "portable.h"

/* The least value of a parameter that must be positive. */
#define DENSITY_FLOOR 1e-4

/* The kinds of loss. All but the last have two outputs, and are the negative log density of x times
 * the scale. */
typedef enum scalar_family {
    DENSITY_GAMMA,
    DENSITY_LOG_NORMAL, /* r is ln(mean) and ln(mean / deviation) */
    /* In the next two, x is from 0 to 1, and exchanging the outputs reflects it. */
    DENSITY_BETA,
    DENSITY_TRUNCATED_NORMAL,
    DENSITY_ABSOLUTE_ERROR, /* |r - x| over the scale */
    SCALAR_FAMILIES
} scalar_family;

/* Returns the number of a network's outputs that one loss takes. */
KERNEL_INLINE int64_t family_outputs(scalar_family family)
{
    return family == DENSITY_ABSOLUTE_ERROR ? 1 : 2;
}

KERNEL_INLINE double logistic(double x)
{
    return 1 / (1 + exp(-x));
}

KERNEL_INLINE double softplus(double x)
{
    return (x > 0 ? x : 0) + log1p(exp(-fabs(x)));
}

/* Returns the log of the gamma function for x >= 1, and sets `*slope` to its derivative. It uses
 * Stirling's series, since lgamma() writes to a global. */
KERNEL_INLINE double log_gamma_and_slope(double x, double *slope)
{
    double risen = 1, inverses = 0;
    for (int step = 0; step < 9 && x < 10; step++) {
        risen *= x;
        inverses += 1 / x++;
    }
    double u = 1 / (x * x);
    *slope = log(x) - 0.5 / x - u * (1.0 / 12 - u * (1.0 / 120 - u / 252)) - inverses;
    return (x - 0.5) * log(x) - x + 0.9189385332046727 +
           (1.0 / 12 - u * (1.0 / 360 - u / 1260)) / x - log(risen);
}

typedef struct number_pair {
    double first, second;
} number_pair;

/* Returns the parameters that the outputs r stand for: the gamma's shape and rate, the beta's
 * shapes, or the mean and deviation of a normal, which is of ln x or of x. The truncated normal's
 * deviation, times the scale, is from 0.1 to 10. */
KERNEL_INLINE number_pair family_parameters(scalar_family family, number_pair r, double scale)
{
    number_pair p;
    if (family == DENSITY_LOG_NORMAL) {
        double variance = softplus(-2 * r.second) + DENSITY_FLOOR * DENSITY_FLOOR;
        p.first = r.first - variance / 2;
        p.second = sqrt(variance);
    } else if (family == DENSITY_TRUNCATED_NORMAL) {
        p.first = logistic(r.first - r.second);
        p.second = (0.1 + 9.9 * logistic(r.first + r.second)) / scale;
    } else {
        p.first = 1 + softplus(r.first) + DENSITY_FLOOR;
        p.second = (family == DENSITY_BETA ? 1 : 0) + softplus(r.second) + DENSITY_FLOOR;
    }
    return p;
}

/* The next three return the negative log density at x, and set `slope` to its derivatives by the
 * parameters p. */

KERNEL_INLINE double gamma_surprise(number_pair p, double x, number_pair *slope)
{
    double digamma, log_gamma = log_gamma_and_slope(p.first, &digamma);
    slope->first = digamma - log(p.second * x);
    slope->second = x - p.first / p.second;
    return log_gamma - p.first * log(p.second * x) + log(x) + p.second * x;
}

KERNEL_INLINE double beta_surprise(number_pair p, double x, number_pair *slope)
{
    double both, log_beta = log_gamma_and_slope(p.first, &slope->first) +
                            log_gamma_and_slope(p.second, &slope->second) -
                            log_gamma_and_slope(p.first + p.second, &both);
    slope->first -= both + log(x);
    slope->second -= both + log1p(-x);
    return log_beta - (p.first - 1) * log(x) - (p.second - 1) * log1p(-x);
}

KERNEL_INLINE double normal_surprise(number_pair p, double x, bool is_truncated, number_pair *slope)
{
    double z = (x - p.first) / p.second, loss = z * z / 2 + log(p.second) + 0.9189385332046727;
    slope->first = -z / p.second;
    slope->second = (1 - z * z) / p.second;
    if (!is_truncated) return loss;
    double low = -p.first / p.second, high = (1 - p.first) / p.second;
    double mass = (erf(high * 0.7071067811865476) - erf(low * 0.7071067811865476)) / 2;
    double at_low = exp(-low * low / 2), at_high = exp(-high * high / 2);
    double share = 0.3989422804014327 / (p.second * mass);
    slope->first += share * (at_low - at_high);
    slope->second += share * (low * at_low - high * at_high);
    return loss + log(mass);
}

/* Returns the loss of the outputs r at the target x, and sets `slope` to its derivatives by r. */
KERNEL_INLINE double family_loss(scalar_family family, number_pair r, double x, double scale,
                                 number_pair *slope)
{
    if (family == DENSITY_ABSOLUTE_ERROR) {
        slope->first = (r.first < x ? -1 : 1) / scale;
        return fabs(r.first - x) / scale;
    }
    number_pair p = family_parameters(family, r, scale), by;
    double loss;
    if (family == DENSITY_LOG_NORMAL) {
        loss = normal_surprise(p, log(x), false, &by) + log(x);
        slope->first = by.first;
        slope->second = (by.first - by.second / p.second) * logistic(-2 * r.second);
    } else if (family == DENSITY_TRUNCATED_NORMAL) {
        loss = normal_surprise(p, x, true, &by);
        double opening = logistic(r.first + r.second);
        double by_difference = by.first * p.first * (1 - p.first);
        double by_sum = by.second * 9.9 * opening * (1 - opening) / scale;
        slope->first = by_sum + by_difference;
        slope->second = by_sum - by_difference;
    } else {
        loss = family == DENSITY_GAMMA ? gamma_surprise(p, x, &by) : beta_surprise(p, x, &by);
        slope->first = by.first * logistic(r.first);
        slope->second = by.second * logistic(r.second);
    }
    return loss + log(scale);
}

/* The operands of a loss for each row. A row of `targets` holds x and its scale. */
typedef struct scalar_losses {
    scalar_family family;
    int64_t rows;
    const float *outputs, *targets;
    float *losses;
    float *gradient; /* NULL, or it becomes `weight` x the derivative by the outputs */
    float weight;
} scalar_losses;

/* Computes the loss of one row, and its gradient if that is wanted. */
KERNEL_INLINE void scalar_loss_of_row(const scalar_losses *l, int64_t row)
{
    int64_t first = row * family_outputs(l->family), last = first + family_outputs(l->family) - 1;
    number_pair r = {l->outputs[first], l->outputs[last]}, slope = {0, 0};
    l->losses[row] =
        (float)family_loss(l->family, r, l->targets[2 * row], l->targets[2 * row + 1], &slope);
    if (!l->gradient) return;
    l->gradient[last] = (float)(l->weight * slope.second);
    l->gradient[first] = (float)(l->weight * slope.first);
}

#endif
