/* The element-wise operations, and the table for one instruction set. */
#include "cpu/vector.h"

#include <math.h>

static void zero(UNUSED kernel_session *session, float *y, int64_t count)
{
    memset(y, 0, (size_t)count * sizeof *y);
}

static void add(UNUSED kernel_session *session, float *restrict y, const float *restrict x,
                int64_t count, bool accumulate)
{
    if (!accumulate) memcpy(y, x, (size_t)count * sizeof *y);
    for (int64_t i = 0; accumulate && i < count; i++) y[i] += x[i];
}

static void exponential(UNUSED kernel_session *session, float *x, int64_t count)
{
    for (int64_t i = 0; i < count; i += LANES)
        store(x + i, vector_exp(load(x + i, count - i)), count - i);
}

/* Unlike GELU's, this one must be right in the tail too: the Chebyshev fit to erfc of Press et al.
 * (1992) has a relative error of 1.2e-7. */
static void normal_cdf(UNUSED kernel_session *session, float *x, int64_t count)
{
    static const float fit[] = {0.17087277F, -0.82215223F, 1.48851587F, -1.13520398F,
                                0.27886807F, -0.18628806F, 0.09678418F, 0.37409196F,
                                1.00002368F, -1.26551223F};
    for (int64_t i = 0; i < count; i += LANES) {
        vector value = load(x + i, count - i), series = splat(0);
        vector size = at_most(at_least(value, -value), splat(9));
        vector t = 1 / (1 + 0.35355339F * size);
#pragma GCC unroll 10
        for (size_t term = 0; term < sizeof fit / sizeof *fit; term++)
            series = series * t + fit[term];
        vector tail = 0.5F * t * vector_exp(series - 0.5F * size * size);
        store(x + i, choose(value < 0, tail, 1 - tail), count - i);
    }
}

static void sum(UNUSED kernel_session *session, float *total, const float *x, int64_t count,
                bool squares)
{
    vector sums = splat(0);
    for (int64_t i = 0; i < count; i += LANES) {
        vector part = load(x + i, count - i);
        sums += squares ? part * part : part;
    }
    for (int lane = 0; lane < LANES; lane++) *total += sums[lane];
}

static void add_bias(kernel_session *session, float *y, const float *bias, int64_t rows,
                     int64_t columns)
{
    for (int64_t row = 0; row < rows; row++) add(session, y + row * columns, bias, columns, true);
}

static void column_sums(kernel_session *session, float *sums, const float *x, int64_t rows,
                        int64_t columns, bool accumulate)
{
    if (!accumulate) zero(session, sums, columns);
    for (int64_t row = 0; row < rows; row++) add(session, sums, x + row * columns, columns, true);
}

INLINE void gelu_lanes(float *y, float *z, const float *bias, const float *skip, int64_t count)
{
    vector x = load(z, count) + (bias ? load(bias, count) : splat(0)), density;
    vector cdf = vector_normal_cdf(x, &density);
    store(z, cdf + x * density, count);
    store(y, x * cdf + (skip ? load(skip, count) : splat(0)), count);
}

static void bias_gelu(UNUSED kernel_session *session, float *y, float *z, const float *bias,
                      const float *skip, int64_t rows, int64_t columns)
{
    for (int64_t at = 0; at < rows * columns; at += columns) {
        int64_t j = 0;
        for (; j + LANES <= columns; j += LANES)
            gelu_lanes(y + at + j, z + at + j, bias ? bias + j : NULL, skip ? skip + at + j : NULL,
                       LANES);
        if (j < columns)
            gelu_lanes(y + at + j, z + at + j, bias ? bias + j : NULL, skip ? skip + at + j : NULL,
                       columns - j);
    }
}

static void scale_by(UNUSED kernel_session *session, float *restrict y, const float *restrict x,
                     int64_t count)
{
    for (int64_t i = 0; i < count; i++) y[i] *= x[i];
}

static void copy_block(kernel_session *session, const block_copy *given)
{
    const block_copy copy = *given;
    if (copy.transpose) reference_copy_block(session, given);
    for (int64_t row = 0; !copy.transpose && row < copy.rows; row++)
        add_scaled(copy.y + row * copy.y_stride, copy.x + row * copy.x_stride, 1, copy.columns,
                   copy.accumulate);
}

static void dropout(UNUSED kernel_session *session, float *restrict y, const float *restrict x,
                    int64_t first, int64_t end, dropout_mask mask, bool accumulate)
{
    uint32_t threshold = (uint32_t)(mask.rate * 0x1p32), index = (uint32_t)first;
    float gain = 1 / (1 - mask.rate);
    if (!accumulate) memset(y + first, 0, (size_t)(end - first) * sizeof *y);
    for (int64_t i = first; i < end; i++, index++)
        y[i] += x[i] * (dropout_hash(mask.key, index) < threshold ? 0 : gain);
}

static void group_means(UNUSED kernel_session *session, float *means, float *x, int64_t groups,
                        int64_t size, int64_t columns, bool backward)
{
    for (int64_t group = 0; group < groups; group++, means += columns)
        for (int64_t row = 0; row < size; row++, x += columns)
            add_scaled(backward ? x : means, backward ? means : x, 1 / (float)size, columns,
                       !backward && row > 0);
}

static void adamw(UNUSED kernel_session *session, float *restrict weights, float *restrict mean,
                  float *restrict variance, const float *restrict gradient, int64_t count,
                  const adamw_step *step)
{
    const adamw_step s = *step;
    const float scale = adamw_gradient_scale(step);
    const float least = 1e-30F; /* an unused weight's moments would decay into subnormals */
    for (int64_t i = 0; i < count; i++) {
        float g = gradient[i] * scale;
        float m = s.beta1 * mean[i] + (1 - s.beta1) * g;
        float v = s.beta2 * variance[i] + (1 - s.beta2) * g * g;
        weights[i] = weights[i] * s.shrink - s.rate * m / (sqrtf(v * s.variance_scale) + s.epsilon);
        mean[i] = fabsf(m) < least ? 0 : m;
        variance[i] = v < least ? 0 : v;
    }
}

#define QUOTE_(word) #word
#define QUOTE(word) QUOTE_(word)

const kernel_table IN_VARIANT(kernels) = {
    .name = "cpu-" QUOTE(VARIANT),
    .multiply = IN_VARIANT(multiply),
    .multiply_rowwise = IN_VARIANT(multiply),
    .zero = zero,
    .add = add,
    .exp = exponential,
    .normal_cdf = normal_cdf,
    .sum = sum,
    .add_bias = add_bias,
    .column_sums = column_sums,
    .bias_gelu = bias_gelu,
    .scale_by = scale_by,
    .copy_block = copy_block,
    .dropout = dropout,
    .group_means = group_means,
    .normalise_sums = IN_VARIANT(normalise_sums),
    .normalise_rows = IN_VARIANT(normalise_rows),
    .multiply_sparse = IN_VARIANT(multiply_sparse),
    .standardise = IN_VARIANT(standardise),
    .activate = IN_VARIANT(activate),
    .attend = IN_VARIANT(attend),
    .aggregate = IN_VARIANT(aggregate),
    .aggregate_backward = IN_VARIANT(aggregate_backward),
    .pool = IN_VARIANT(pool),
    .pool_backward = IN_VARIANT(pool_backward),
    .lstm = IN_VARIANT(lstm),
    .lstm_backward = IN_VARIANT(lstm_backward),
    .mixture_loss = IN_VARIANT(mixture_loss),
    .adamw = adamw,
    .tiles = &IN_VARIANT(tiles),
    .count_eigenvalues = IN_VARIANT(count_eigenvalues),
    .chain_prepare = IN_VARIANT(chain_prepare),
    .chain_advance = IN_VARIANT(chain_advance),
    .survival_transform = IN_VARIANT(survival_transform),
    .states = &IN_VARIANT(states),
    .sites = &IN_VARIANT(sites),
    /* These see too few numbers to gain from tuning. */
    .normalise_columns = reference_normalise_columns,
    .pooling_loss = reference_pooling_loss,
    .huber_loss = reference_huber_loss,
    .class_loss = reference_class_loss,
    .scalar_loss = reference_scalar_loss,
};
