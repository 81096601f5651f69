/* The operation table. Each back end fills one; the engine knows nothing else about a device.
 *
 * Arrays are row-major floats in the device's memory. A kernel neither allocates nor starts
 * threads: the caller shares out ranges. It may return before it has run; `download` waits, and
 * reports any failure since the session opened. Sums run in a fixed order.
 * A device with its own memory shares out work by itself, and is always given the whole range. */
#ifndef PHYLONN_KERNELS_H
#define PHYLONN_KERNELS_H

#include "attention.h"
#include "chain.h"
#include "densities.h"
#include "graph.h"
#include "normalisation.h"
#include "recurrence.h"
#include "rowwise.h"
#include "sites.h"
#include "tiles.h"

#define UNUSED __attribute__((unused))

/* One thread's line to a device, such as a stream and its library handles. NULL on the CPU. */
typedef struct kernel_session kernel_session;

/* c = a b, or c += a b, with a rows x inner and b inner x columns once transposed. */
typedef struct product {
    float *c;
    const float *a, *b;
    int64_t rows, columns, inner;
    int64_t c_stride, a_stride, b_stride; /* between stored rows */
    bool transpose_a, transpose_b, accumulate;
} product;

/* Products of one shape, whose matrices lie these steps apart. */
typedef struct product_stack {
    product first;
    int64_t count, c_step, a_step, b_step;
} product_stack;

KERNEL_INLINE product stacked_product(const product_stack *stack, int64_t index)
{
    product p = stack->first;
    p.c += index * stack->c_step;
    p.a += index * stack->a_step;
    p.b += index * stack->b_step;
    return p;
}

/* y = x, or y += x, for a block of columns. If `transpose`, x is stored columns x rows. */
typedef struct block_copy {
    float *y;
    const float *x;
    int64_t rows, columns, y_stride, x_stride;
    bool transpose, accumulate;
} block_copy;

/* Element i is dropped if a hash of `key` and i falls below `rate`, so no mask is stored. */
typedef struct dropout_mask {
    uint64_t key;
    float rate;
} dropout_mask;

KERNEL_INLINE uint32_t dropout_hash(uint64_t key, uint32_t index)
{
    uint32_t x = (index + (uint32_t)key) * 0x9E3779B1U;
    x = (x ^ x >> 16 ^ (uint32_t)(key >> 32)) * 0x85EBCA6BU;
    return (x ^ x >> 13) * 0xC2B2AE35U;
}

/* A row of mixture parameters holds, for each component: a logit, `dimensions` means m, as many
 * log precisions a, and the couplings o[i][j], j < i, by rows. With d = x - m, the component makes
 * z[i] = exp(a[i]) (d[i] + sum over j < i of o[i][j] d[j]) standard normal. */
enum { MIXTURE_MAX_COMPONENTS = 32, MIXTURE_MAX_DIMENSIONS = 16 };

typedef struct mixture_shape {
    int64_t components, dimensions;
} mixture_shape;

KERNEL_INLINE int64_t mixture_component_width(mixture_shape shape)
{
    return 1 + shape.dimensions * (shape.dimensions + 3) / 2;
}

typedef struct adamw_step {
    /* The gradient's squared length, in parts; and the length that it is cut to, or 0. */
    const float *squares;
    int64_t square_count;
    float max_norm;
    float beta1, beta2, epsilon;
    float rate;           /* the learning rate over 1 - beta1^t */
    float variance_scale; /* 1 / (1 - beta2^t) */
    float shrink;         /* 1 - learning rate x weight decay */
} adamw_step;

/* NaN for a gradient that is not finite, so that the next loss shows it. */
KERNEL_INLINE float adamw_gradient_scale(const adamw_step *step)
{
    double squares = 0;
    for (int64_t i = 0; i < step->square_count; i++) squares += step->squares[i];
    if (!(squares < (double)INFINITY)) return NAN;
    return step->max_norm > 0 && sqrt(squares) > step->max_norm
               ? (float)(step->max_norm / sqrt(squares))
               : 1;
}

/* A node of a binary tree. Children come before their parent, in an order that never leaves more
 * than SPECTRUM_DEPTH waiting. */
enum { SPECTRUM_SHIFTS = 32, SPECTRUM_DEPTH = 32 };

typedef struct spectrum_node {
    double farness; /* its summed distance to all nodes; at most 1 */
    double length;  /* of the branch above it */
    bool is_tip;
} spectrum_node;

/* For a device with memory of its own, which the host must never dereference. */
typedef struct device_memory {
    void *(*allocate)(kernel_session *session, size_t bytes); /* NULL on failure */
    void (*release)(kernel_session *session, void *block);
    /* `from` may be reused as soon as this returns. */
    void (*upload)(kernel_session *session, void *to, const void *from, size_t bytes);
    /* NULL, or what went wrong, in this or in any earlier call. `bytes` may be 0. */
    const char *(*download)(kernel_session *session, void *to, const void *from, size_t bytes);
} device_memory;

typedef struct kernel_table {
    const char *name;
    const device_memory *memory; /* NULL: the host's */
    /* Optional. `open` returns NULL, or what went wrong. */
    const char *(*open)(kernel_session **session, bool for_training);
    void (*close)(kernel_session *session, bool for_training);

    /* The fastest product. Only in a session opened for training. */
    void (*multiply)(kernel_session *session, const product *p);
    /* A product in which a row's result does not depend on the other rows. */
    void (*multiply_rowwise)(kernel_session *session, const product *p);
    /* Optional, for a device that is slow to start each product. */
    void (*multiply_stack)(kernel_session *session, const product_stack *stack, bool is_training);
    void (*multiply_sparse)(kernel_session *session, const sparse_product *p, int64_t first,
                            int64_t end);

    void (*zero)(kernel_session *session, float *y, int64_t count);
    /* y = x, or y += x. */
    void (*add)(kernel_session *session, float *y, const float *x, int64_t count, bool accumulate);
    void (*exp)(kernel_session *session, float *x, int64_t count);
    void (*normal_cdf)(kernel_session *session, float *x, int64_t count);
    /* *total += the sum of x, or of its squares. */
    void (*sum)(kernel_session *session, float *total, const float *x, int64_t count, bool squares);

    void (*add_bias)(kernel_session *session, float *y, const float *bias, int64_t rows,
                     int64_t columns);
    /* sums = the column sums of x, or += them. */
    void (*column_sums)(kernel_session *session, float *sums, const float *x, int64_t rows,
                        int64_t columns, bool accumulate);

    /* y = GELU(z + bias) + skip, and z becomes GELU's slope there unless it is y.
     * `bias` and `skip` may be NULL. */
    void (*bias_gelu)(kernel_session *session, float *y, float *z, const float *bias,
                      const float *skip, int64_t rows, int64_t columns);
    /* y *= x. */
    void (*scale_by)(kernel_session *session, float *y, const float *x, int64_t count);

    void (*copy_block)(kernel_session *session, const block_copy *copy);
    /* Elements `first` to `end` of y = or += those of x that are kept, over 1 - rate. */
    void (*dropout)(kernel_session *session, float *y, const float *x, int64_t first, int64_t end,
                    dropout_mask mask, bool accumulate);
    /* The mean of each group of `size` rows of x. Backward: x's gradient from the means'. */
    void (*group_means)(kernel_session *session, float *means, float *x, int64_t groups,
                        int64_t size, int64_t columns, bool backward);

    void (*normalise_sums)(kernel_session *session, const normalisation *n, int64_t part,
                           int64_t first, int64_t end);
    void (*normalise_columns)(kernel_session *session, const normalisation *n);
    void (*normalise_rows)(kernel_session *session, const normalisation *n, int64_t first,
                           int64_t end);

    void (*standardise)(kernel_session *session, const standardisation *s, int64_t first,
                        int64_t end);
    void (*activate)(kernel_session *session, const activation *a, int64_t first, int64_t end);
    void (*attend)(kernel_session *session, const attention *a, int64_t first, int64_t end);

    void (*aggregate)(kernel_session *session, const aggregation *a, int64_t first, int64_t end);
    void (*aggregate_backward)(kernel_session *session, const aggregation *a, int64_t first,
                               int64_t end);
    void (*pool)(kernel_session *session, const pooling *p, int64_t first, int64_t end);
    /* After every graph is pooled: *total += the loss. */
    void (*pooling_loss)(kernel_session *session, const pooling *p, float *total);
    void (*pool_backward)(kernel_session *session, const pooling *p, int64_t first, int64_t end);

    /* A sequence's result does not depend on the others. */
    void (*lstm)(kernel_session *session, const recurrence *r, int64_t first, int64_t end);
    void (*lstm_backward)(kernel_session *session, const recurrence *r, int64_t first, int64_t end);

    /* Each row's mean Huber loss; and, unless it is NULL, `gradient` = `weight` x its derivative.
     */
    void (*huber_loss)(kernel_session *session, float *losses, float *gradient,
                       const float *outputs, const float *targets, int64_t rows, int64_t columns,
                       float delta, float weight);
    /* Each row's cross entropy, from its logits and the column, from 0, that is its target. */
    void (*class_loss)(kernel_session *session, float *losses, float *gradient, const float *logits,
                       const float *targets, int64_t rows, int64_t columns, float weight);
    /* Each row's negative log density at its target; and, unless it is NULL, `gradient` =
     * `weight` x the derivative by `outputs`. */
    void (*mixture_loss)(kernel_session *session, float *losses, float *gradient,
                         const float *outputs, const float *targets, int64_t rows,
                         mixture_shape shape, float weight);
    void (*scalar_loss)(kernel_session *session, const scalar_losses *l);

    void (*adamw)(kernel_session *session, float *weights, float *mean, float *variance,
                  const float *gradient, int64_t count, const adamw_step *step);

    /* The rest are only in a table that works in host memory. */

    const tile_kernels *tiles;
    /* For each of SPECTRUM_SHIFTS shifts, how many eigenvalues of the tree's distance Laplacian lie
     * between 0 and it. */
    void (*count_eigenvalues)(const spectrum_node *nodes, int64_t count, const double *shifts,
                              double *below);
    /* Fill the step's matrix and its range of growth. */
    void (*chain_prepare)(chain_step *step);
    /* Move `ratio` on by `duration`, leaving in sum[0] the first weight's gain times
     * e^(rate duration). Gives the terms that it took, or 0 if they never settled. */
    int64_t (*chain_advance)(const chain_step *step);
    /* At TRANSFORM_NODES points, the real part of the Laplace transform of the chance that a chain
     * which starts in its first state has not ended. */
    void (*survival_transform)(const chain_state *states, int64_t count, double real,
                               const double *imaginary, double *transform);
    const site_kernels *sites;
} kernel_table;

extern const kernel_table reference_kernels;

typedef struct cpu_variant {
    const kernel_table *kernels;
    const char *instructions;
    bool supported; /* by this processor */
} cpu_variant;

enum { MAX_CPU_VARIANTS = 3 };

/* The tuned tables of this build, fastest first. The last is always supported. */
int cpu_variants(cpu_variant variants[MAX_CPU_VARIANTS]);

#endif
