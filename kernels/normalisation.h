/* The operands of batch normalisation (Ioffe and Szegedy 2015). Each direction takes three calls:
 * sums over each part of the rows, then one for the columns, then the rows again. */
#ifndef PHYLONN_KERNELS_NORMALISATION_H
#define PHYLONN_KERNELS_NORMALISATION_H

#include "portable.h"

#define NORMALISATION_EPSILON 1e-5
#define NORMALISATION_MOMENTUM 0.1

/* The rows of `factors`. The forward pass computes y = (x - centre) x slope + bias. From the
 * gradient g of y, the backward pass computes that of x as g x slope - (x - centre) x pull -
 * shift. */
enum { FACTOR_CENTRE, FACTOR_SLOPE, FACTOR_INVERSE_DEVIATION, FACTOR_PULL, FACTOR_SHIFT, FACTORS };

typedef struct normalisation {
    int64_t columns, stride; /* the stride is that of `y` and its gradient */
    int64_t counted_rows;    /* the rows, and any rows of zeros that they are padded with */
    int64_t parts;           /* 0 to use the running statistics, and then no sums are needed */
    const float *x, *weight, *bias;
    float *y, *running_mean, *running_variance;
    double *sums;   /* 2 x columns for each part */
    float *factors; /* FACTORS x columns */
    /* The rest are for the backward pass, which runs if `y_gradient` is not NULL. It overwrites the
     * other three. */
    const float *y_gradient;
    float *x_gradient; /* may be `x` */
    float *weight_gradient, *bias_gradient;
} normalisation;

/* Computes the forward factors of column j. In training it takes them from the column's sum and sum
 * of squares, and updates the running statistics. */
KERNEL_INLINE void forward_factors(const normalisation *n, int64_t j, double sum, double squares)
{
    double rows = (double)n->counted_rows;
    double mean = n->running_mean[j], variance = n->running_variance[j];
    if (n->parts) {
        const double decay = 1 - NORMALISATION_MOMENTUM;
        double old_mean = mean, old_variance = variance;
        mean = sum / rows;
        variance = fmax(0.0, squares / rows - mean * mean);
        n->running_mean[j] = (float)(decay * old_mean + (1 - decay) * mean);
        n->running_variance[j] =
            (float)(decay * old_variance + (1 - decay) * variance * rows / fmax(1.0, rows - 1));
    }
    double inverse = 1 / sqrt(variance + NORMALISATION_EPSILON);
    n->factors[FACTOR_CENTRE * n->columns + j] = (float)mean;
    n->factors[FACTOR_SLOPE * n->columns + j] = (float)(inverse * n->weight[j]);
    n->factors[FACTOR_INVERSE_DEVIATION * n->columns + j] = (float)inverse;
}

/* Computes the backward factors of column j, and the gradients of its weight and bias. */
KERNEL_INLINE void backward_factors(const normalisation *n, int64_t j, double sum, double products)
{
    double inverse = n->factors[FACTOR_INVERSE_DEVIATION * n->columns + j];
    double share = n->factors[FACTOR_SLOPE * n->columns + j] / (double)n->counted_rows;
    n->bias_gradient[j] = (float)sum;
    n->weight_gradient[j] = (float)(products * inverse);
    n->factors[FACTOR_PULL * n->columns + j] = (float)(share * products * inverse * inverse);
    n->factors[FACTOR_SHIFT * n->columns + j] = (float)(share * sum);
}

/* Adds up the parts' sums of column j and computes its factors, which is the second of the three
 * calls. */
KERNEL_INLINE void normalise_column(const normalisation *n, int64_t j)
{
    double sum = 0, products = 0;
    for (int64_t part = 0; part < n->parts; part++) {
        sum += n->sums[2 * part * n->columns + j];
        products += n->sums[(2 * part + 1) * n->columns + j];
    }
    if (n->y_gradient)
        backward_factors(n, j, sum, products);
    else
        forward_factors(n, j, sum, products);
}

#endif
