/* The operands of operations in which each row, or each element, of the result stands alone. Those
 * with a `y_gradient` run backward if it is not NULL. */
#ifndef PHYLONN_KERNELS_ROWWISE_H
#define PHYLONN_KERNELS_ROWWISE_H

#include "normalisation.h"

/* The operands of layer normalisation (Ba et al. 2016), which acts within each run of `size`
 * columns. Its kernel takes a range of runs. */
typedef struct standardisation {
    int64_t size, runs_in_row;
    const float *x, *weight, *bias; /* the last two have a whole row's length */
    float *y;
    float *moments;    /* each run's mean and inverse deviation */
    float *y_gradient; /* becomes what each element gives to the weight's gradient */
    float *x_gradient; /* may be NULL */
    bool adds_to_x;
} standardisation;

typedef enum activation_function {
    ACTIVATE_IDENTITY,
    ACTIVATE_RELU,
    ACTIVATE_SIGMOID,
    ACTIVATE_POSITIVE_ELU, /* x + 1 above 0, and e^x below */
    ACTIVATE_SOFTPLUS,
    ACTIVATE_RECIPROCAL,
    ACTIVATION_FUNCTIONS
} activation_function;

/* The operands of y = function(x) times `factor`. Its kernel takes a range of elements. */
typedef struct activation {
    activation_function function;
    const float *x, *factor; /* the second may be NULL */
    float *y;
    const float *y_gradient;
    float *x_gradient, *factor_gradient; /* either may be NULL, and the first may be `x` */
    bool adds_to_x, adds_to_factor;
} activation;

typedef struct sloped_value {
    float value, slope;
} sloped_value;

/* Returns the function's value and derivative at x. */
KERNEL_INLINE sloped_value activation_at(activation_function function, float x)
{
    sloped_value f = {x, 1};
    if (function == ACTIVATE_RELU && x <= 0) f.value = f.slope = 0;
    if (function == ACTIVATE_POSITIVE_ELU) {
        f.slope = x > 0 ? 1 : expf(x);
        f.value = x > 0 ? x + 1 : f.slope;
    } else if (function == ACTIVATE_SIGMOID) {
        f.value = 1 / (1 + expf(-x));
        f.slope = f.value * (1 - f.value);
    } else if (function == ACTIVATE_SOFTPLUS) {
        float small = expf(-fabsf(x));
        f.value = (x > 0 ? x : 0) + log1pf(small);
        f.slope = (x > 0 ? 1 : small) / (1 + small);
    } else if (function == ACTIVATE_RECIPROCAL) {
        f.value = 1 / x;
        f.slope = -f.value * f.value;
    }
    return f;
}

/* Computes element i of an activation, or of its gradients. */
KERNEL_INLINE void activate_element(const activation *a, int64_t i)
{
    sloped_value f = activation_at(a->function, a->x[i]);
    float factor = a->factor ? a->factor[i] : 1;
    if (!a->y_gradient) {
        a->y[i] = f.value * factor;
        return;
    }
    float delta = a->y_gradient[i];
    if (a->x_gradient)
        a->x_gradient[i] = delta * factor * f.slope + (a->adds_to_x ? a->x_gradient[i] : 0);
    if (a->factor_gradient)
        a->factor_gradient[i] = delta * f.value + (a->adds_to_factor ? a->factor_gradient[i] : 0);
}

typedef struct sparse_term {
    int32_t row;
    float weight;
} sparse_term;

/* The operands of a product with a sparse matrix. Row r of y is set to, or gains, the weighted sum
 * of the rows of x that the terms from starts[r] to starts[r + 1] name. */
typedef struct sparse_product {
    const int32_t *starts;
    const sparse_term *terms;
    const float *x;
    float *y;
    int64_t columns;
    bool accumulate;
} sparse_product;

#endif
