/* Numerical helpers that libm lacks. */
#ifndef PHYLONN_MATH_NUMERIC_H
#define PHYLONN_MATH_NUMERIC_H

#include <stdint.h>

/* The standard normal quantile of 0 < p < 1. */
double normal_quantile(double p);

enum { HALTON_DIMENSIONS = 32 };

/* One coordinate of point `index`, from 1, of a quasi-random sequence. */
double halton(int64_t index, int64_t dimension);

/* Sort values that are not NaN, largest first. `scratch` holds `count` more. */
void sort_descending(double *values, double *scratch, int64_t count);

/* Of at least one value so sorted, with `level` from 0 at the least to 1 at the greatest. */
double descending_quantile(const double *values, int64_t count, double level);

/* Point `index`, from 0, of a sequence in 0 to 1 of which every stretch is evenly spread. */
double golden_fraction(int64_t index);

#endif
