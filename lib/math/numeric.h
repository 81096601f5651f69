/* Numerical helpers that libm lacks. */
#ifndef PHYLONN_MATH_NUMERIC_H
#define PHYLONN_MATH_NUMERIC_H

#include <stdint.h>

/* Returns the standard normal quantile of `p`, which must lie strictly between 0 and 1. */
double normal_quantile(double p);

/* Returns the chance that a chi-square variate with `freedom` degrees of freedom is above `x`. */
double chi_square_tail(double x, int freedom);

enum { HALTON_DIMENSIONS = 32 };

/* Returns one coordinate of point `index`, from 1, of Halton's quasi-random sequence. */
double halton(int64_t index, int64_t dimension);

/* Sorts values that are not NaN, largest first. `scratch` must have room for `count` numbers. */
void sort_descending(double *values, double *scratch, int64_t count);

/* Returns a quantile of one or more values that are sorted in that way. `level` runs from 0 at the
 * least value to 1 at the greatest. */
double descending_quantile(const double *values, int64_t count, double level);

/* Returns the place of the first of some rising values that is at least `wanted`, or else the last
 * place. */
int64_t first_at_least(const float *values, int64_t count, double wanted);

/* Returns point `index`, from 0, of a sequence of which every stretch is evenly spread from 0 to
 * 1. */
double golden_fraction(int64_t index);

#endif
