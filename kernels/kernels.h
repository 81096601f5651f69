/* The table of kernels. Each back end fills one, and the library knows nothing else about a device.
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

/* A thread's connection to a device, such as a stream and its library handles. It is NULL on the
 * CPU. */
typedef struct kernel_session kernel_session;

/* The operands of the matrix product c = a b, or of c += a b if `accumulate` is set. After any
 * transposing, a is rows x inner and b is inner x columns. */
typedef struct product {
    float *c;
    const float *a, *b;
    int64_t rows, columns, inner;
    int64_t c_stride, a_stride, b_stride; /* between stored rows */
    bool transpose_a, transpose_b, accumulate;
} product;

/* A series of products of one shape. Each matrix lies its step after that of the product before. */
typedef struct product_stack {
    product first;
    int64_t count, c_step, a_step, b_step;
} product_stack;

/* Returns the product at this index of the series. */
KERNEL_INLINE product stacked_product(const product_stack *stack, int64_t index)
{
    product p = stack->first;
    p.c += index * stack->c_step;
    p.a += index * stack->a_step;
    p.b += index * stack->b_step;
    return p;
}

/* The operands of y = x, or of y += x, for a block of columns. If `transpose` is set, x is stored
 * as columns x rows. */
typedef struct block_copy {
    float *y;
    const float *x;
    int64_t rows, columns, y_stride, x_stride;
    bool transpose, accumulate;
} block_copy;

/* A choice of elements to drop. Element i is dropped if a hash of `key` and i falls below `rate`,
 * so no mask needs to be stored. */
typedef struct dropout_mask {
    uint64_t key;
    float rate;
} dropout_mask;

/* Returns the hash that decides whether the element at `index` is dropped. */
KERNEL_INLINE uint32_t dropout_hash(uint64_t key, uint32_t index)
{
    uint32_t x = (index + (uint32_t)key) * 0x9E3779B1U;
    x = (x ^ x >> 16 ^ (uint32_t)(key >> 32)) * 0x85EBCA6BU;
    return (x ^ x >> 13) * 0xC2B2AE35U;
}

/* The largest Gaussian mixture that a kernel takes. */
enum { MIXTURE_MAX_COMPONENTS = 32, MIXTURE_MAX_DIMENSIONS = 16 };

/* The size of a Gaussian mixture. A row of its parameters holds, for each component: a logit,
 * `dimensions` means m, as many log precisions a, and the couplings o[i][j], j < i, by rows. With d
 * = x - m, the component makes z[i] = exp(a[i]) (d[i] + sum over j < i of o[i][j] d[j]) standard
 * normal. */
typedef struct mixture_shape {
    int64_t components, dimensions;
} mixture_shape;

/* Returns the number of parameters of one component. */
KERNEL_INLINE int64_t mixture_component_width(mixture_shape shape)
{
    return 1 + shape.dimensions * (shape.dimensions + 3) / 2;
}

/* The settings of step t of the optimizer AdamW. */
typedef struct adamw_step {
    /* The parts whose sum is the squared length of the gradient. */
    const float *squares;
    int64_t square_count;
    float max_norm; /* the length that a longer gradient is cut to, or 0 for no limit */
    float beta1, beta2, epsilon;
    float rate;           /* the learning rate over 1 - beta1^t */
    float variance_scale; /* 1 / (1 - beta2^t) */
    float shrink;         /* 1 - learning rate x weight decay */
} adamw_step;

/* Returns the factor that shortens the gradient to at most `max_norm`. It is NaN for a gradient
 * that is not finite, so that the next loss shows it. */
KERNEL_INLINE float adamw_gradient_scale(const adamw_step *step)
{
    double squares = 0;
    for (int64_t i = 0; i < step->square_count; i++) squares += step->squares[i];
    if (!(squares < (double)INFINITY)) return NAN;
    return step->max_norm > 0 && sqrt(squares) > step->max_norm
               ? (float)(step->max_norm / sqrt(squares))
               : 1;
}

/* The number of values that count_eigenvalues() tests at once, and the depth of its stack. */
enum { SPECTRUM_SHIFTS = 32, SPECTRUM_DEPTH = 32 };

/* A node of a binary tree. Children come before their parent, in an order that never leaves more
 * than SPECTRUM_DEPTH nodes waiting for theirs. */
typedef struct spectrum_node {
    double farness; /* its summed distance to all nodes; at most 1 */
    double length;  /* of the branch above it */
    bool is_tip;
} spectrum_node;

/* The calls that manage a device's own memory, which the host must never dereference. */
typedef struct device_memory {
    void *(*allocate)(kernel_session *session, size_t bytes); /* returns NULL on failure */
    void (*release)(kernel_session *session, void *block);
    /* Copies bytes to the device. `from` may be reused as soon as this returns. */
    void (*upload)(kernel_session *session, void *to, const void *from, size_t bytes);
    /* Waits for the device, and copies bytes from it; `bytes` may be 0. Returns NULL, or what went
     * wrong in this or in any earlier call. */
    const char *(*download)(kernel_session *session, void *to, const void *from, size_t bytes);
} device_memory;

typedef struct kernel_table {
    const char *name;
    const device_memory *memory; /* NULL for a table that works in host memory */
    /* These start and end a session, and may be NULL. `open` returns NULL, or what went wrong. */
    const char *(*open)(kernel_session **session, bool for_training);
    void (*close)(kernel_session *session, bool for_training);

    /* Computes a product in the fastest way. It needs a session that was opened for training. */
    void (*multiply)(kernel_session *session, const product *p);
    /* Computes a product so that a row's result does not depend on the other rows. */
    void (*multiply_rowwise)(kernel_session *session, const product *p);
    /* Computes a series of products at once. Only a device that is slow to start each product has
     * it; otherwise it is NULL. */
    void (*multiply_stack)(kernel_session *session, const product_stack *stack, bool is_training);
    /* Computes rows `first` to `end` of a sparse product. */
    void (*multiply_sparse)(kernel_session *session, const sparse_product *p, int64_t first,
                            int64_t end);

    void (*zero)(kernel_session *session, float *y, int64_t count);
    /* Sets y = x, or y += x if `accumulate` is set. */
    void (*add)(kernel_session *session, float *y, const float *x, int64_t count, bool accumulate);
    /* These replace each element by its exponential, or by its standard normal probability. */
    void (*exp)(kernel_session *session, float *x, int64_t count);
    void (*normal_cdf)(kernel_session *session, float *x, int64_t count);
    /* Adds the sum of x, or of its squares, to *total. */
    void (*sum)(kernel_session *session, float *total, const float *x, int64_t count, bool squares);

    /* Adds `bias` to every row of y. */
    void (*add_bias)(kernel_session *session, float *y, const float *bias, int64_t rows,
                     int64_t columns);
    /* Sets `sums` to the column sums of x, or adds those to it. */
    void (*column_sums)(kernel_session *session, float *sums, const float *x, int64_t rows,
                        int64_t columns, bool accumulate);

    /* Sets y = GELU(z + bias) + skip. Unless z is y, it is replaced by the slope of GELU there.
     * `bias` and `skip` may be NULL. */
    void (*bias_gelu)(kernel_session *session, float *y, float *z, const float *bias,
                      const float *skip, int64_t rows, int64_t columns);
    /* Multiplies each element of y by that of x. */
    void (*scale_by)(kernel_session *session, float *y, const float *x, int64_t count);

    void (*copy_block)(kernel_session *session, const block_copy *copy);
    /* Sets y = x / (1 - rate), or adds that to y, with 0 for each element that the mask drops. It
     * does so for the elements `first` to `end`. */
    void (*dropout)(kernel_session *session, float *y, const float *x, int64_t first, int64_t end,
                    dropout_mask mask, bool accumulate);
    /* Computes the mean of each group of `size` rows of x. Backward, `means` holds the gradient of
     * the means, and x is set to the gradient of the rows. */
    void (*group_means)(kernel_session *session, float *means, float *x, int64_t groups,
                        int64_t size, int64_t columns, bool backward);

    /* These are the three steps of batch normalisation, which normalisation.h describes. */
    void (*normalise_sums)(kernel_session *session, const normalisation *n, int64_t part,
                           int64_t first, int64_t end);
    void (*normalise_columns)(kernel_session *session, const normalisation *n);
    void (*normalise_rows)(kernel_session *session, const normalisation *n, int64_t first,
                           int64_t end);

    /* These compute layer normalisation, an activation function and attention, in the direction
     * that their operands say. */
    void (*standardise)(kernel_session *session, const standardisation *s, int64_t first,
                        int64_t end);
    void (*activate)(kernel_session *session, const activation *a, int64_t first, int64_t end);
    void (*attend)(kernel_session *session, const attention *a, int64_t first, int64_t end);

    /* These compute the graph operations of graph.h, for the graphs `first` to `end`. */
    void (*aggregate)(kernel_session *session, const aggregation *a, int64_t first, int64_t end);
    void (*aggregate_backward)(kernel_session *session, const aggregation *a, int64_t first,
                               int64_t end);
    void (*pool)(kernel_session *session, const pooling *p, int64_t first, int64_t end);
    /* Adds the loss of the pooling to *total, once every graph has been pooled. */
    void (*pooling_loss)(kernel_session *session, const pooling *p, float *total);
    void (*pool_backward)(kernel_session *session, const pooling *p, int64_t first, int64_t end);

    /* These run an LSTM layer forward and backward. A sequence's result does not depend on the
     * other sequences. */
    void (*lstm)(kernel_session *session, const recurrence *r, int64_t first, int64_t end);
    void (*lstm_backward)(kernel_session *session, const recurrence *r, int64_t first, int64_t end);

    /* Computes each row's mean Huber loss. Unless `gradient` is NULL, it is set to `weight` times
     * the derivative by `outputs`. The next two losses set it in the same way. */
    void (*huber_loss)(kernel_session *session, float *losses, float *gradient,
                       const float *outputs, const float *targets, int64_t rows, int64_t columns,
                       float delta, float weight);
    /* Computes each row's cross entropy from its logits. Its target is the number of a column, from
     * 0. */
    void (*class_loss)(kernel_session *session, float *losses, float *gradient, const float *logits,
                       const float *targets, int64_t rows, int64_t columns, float weight);
    /* Computes the negative log density of each row's Gaussian mixture at its target. */
    void (*mixture_loss)(kernel_session *session, float *losses, float *gradient,
                         const float *outputs, const float *targets, int64_t rows,
                         mixture_shape shape, float weight);
    /* Computes a loss of densities.h for each row. */
    void (*scalar_loss)(kernel_session *session, const scalar_losses *l);

    /* Takes a step of AdamW, which updates the weights and both moments of their gradient. */
    void (*adamw)(kernel_session *session, float *weights, float *mean, float *variance,
                  const float *gradient, int64_t count, const adamw_step *step);

    /* The rest are only in a table that works in host memory. */

    const tile_kernels *tiles;
    /* Counts the eigenvalues of the tree's distance Laplacian that lie between 0 and each of the
     * SPECTRUM_SHIFTS values in `shifts`. */
    void (*count_eigenvalues)(const spectrum_node *nodes, int64_t count, const double *shifts,
                              double *below);
    /* Fills the step's matrix and its range of growth. */
    void (*chain_prepare)(chain_step *step);
    /* Moves `ratio` on by `duration`, and leaves in sum[0] the first weight's gain times e^(rate
     * duration). Returns the number of terms in its series, or 0 if the series did not converge. */
    int64_t (*chain_advance)(const chain_step *step);
    /* Computes the real part of the Laplace transform of the chance that a chain which starts in
     * its first state has not ended. It does so at TRANSFORM_NODES points, which share their real
     * part. */
    void (*survival_transform)(const chain_state *states, int64_t count, double real,
                               const double *imaginary, double *transform);
    const site_kernels *sites;
    const struct state_kernels *states; /* See states.h. */
} kernel_table;

/* The plain kernels that the tuned ones are tested against. */
extern const kernel_table reference_kernels;

/* The tuned kernels for one instruction set. */
typedef struct cpu_variant {
    const kernel_table *kernels;
    const char *instructions;
    bool supported; /* by this processor */
} cpu_variant;

enum { MAX_CPU_VARIANTS = 3 };

/* Lists the tuned tables of this build, fastest first, and returns their number. The last is always
 * supported. */
int cpu_variants(cpu_variant variants[MAX_CPU_VARIANTS]);

#endif
