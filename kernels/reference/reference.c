/* Every operation in plain C and double precision: the oracle for the other back ends. */
#include "reference/reference.h"

#include <math.h>

static void multiply(UNUSED kernel_session *session, const product *p)
{
    for (int64_t i = 0; i < p->rows; i++) {
        for (int64_t j = 0; j < p->columns; j++) {
            double sum = p->accumulate ? p->c[i * p->c_stride + j] : 0;
            for (int64_t k = 0; k < p->inner; k++)
                sum += (double)p->a[p->transpose_a ? k * p->a_stride + i : i * p->a_stride + k] *
                       p->b[p->transpose_b ? j * p->b_stride + k : k * p->b_stride + j];
            p->c[i * p->c_stride + j] = (float)sum;
        }
    }
}

static void zero(UNUSED kernel_session *session, float *y, int64_t count)
{
    for (int64_t i = 0; i < count; i++) y[i] = 0;
}

static void add(UNUSED kernel_session *session, float *y, const float *x, int64_t count,
                bool accumulate)
{
    for (int64_t i = 0; i < count; i++) y[i] = accumulate ? y[i] + x[i] : x[i];
}

static void exponential(UNUSED kernel_session *session, float *x, int64_t count)
{
    for (int64_t i = 0; i < count; i++) x[i] = (float)exp((double)x[i]);
}

static double phi(double x)
{
    return 0.5 * erfc(-x * M_SQRT1_2);
}

static void normal_cdf(UNUSED kernel_session *session, float *x, int64_t count)
{
    for (int64_t i = 0; i < count; i++) x[i] = (float)phi(x[i]);
}

static void sum(UNUSED kernel_session *session, float *total, const float *x, int64_t count,
                bool squares)
{
    double exact = *total;
    for (int64_t i = 0; i < count; i++) exact += squares ? (double)x[i] * x[i] : x[i];
    *total = (float)exact;
}

static void add_bias(UNUSED kernel_session *session, float *y, const float *bias, int64_t rows,
                     int64_t columns)
{
    for (int64_t i = 0; i < rows * columns; i++) y[i] += bias[i % columns];
}

static void column_sums(UNUSED kernel_session *session, float *sums, const float *x, int64_t rows,
                        int64_t columns, bool accumulate)
{
    for (int64_t j = 0; j < columns; j++) {
        double exact = accumulate ? sums[j] : 0;
        for (int64_t i = 0; i < rows; i++) exact += x[i * columns + j];
        sums[j] = (float)exact;
    }
}

static void bias_gelu(UNUSED kernel_session *session, float *y, float *z, const float *bias,
                      const float *skip, int64_t rows, int64_t columns)
{
    for (int64_t i = 0; i < rows * columns; i++) {
        double x = (double)z[i] + (bias ? bias[i % columns] : 0);
        z[i] = (float)(phi(x) + x * exp(-0.5 * x * x) / sqrt(2 * M_PI));
        y[i] = (float)(x * phi(x) + (skip ? skip[i] : 0));
    }
}

static void scale_by(UNUSED kernel_session *session, float *y, const float *x, int64_t count)
{
    for (int64_t i = 0; i < count; i++) y[i] *= x[i];
}

void reference_copy_block(UNUSED kernel_session *session, const block_copy *copy)
{
    for (int64_t i = 0; i < copy->rows; i++) {
        float *y = copy->y + i * copy->y_stride;
        for (int64_t j = 0; j < copy->columns; j++)
            y[j] = copy->x[copy->transpose ? j * copy->x_stride + i : i * copy->x_stride + j] +
                   (copy->accumulate ? y[j] : 0);
    }
}

static void dropout(UNUSED kernel_session *session, float *y, const float *x, int64_t first,
                    int64_t end, dropout_mask mask, bool accumulate)
{
    for (int64_t i = first; i < end; i++) {
        bool survives = dropout_hash(mask.key, (uint32_t)i) >= (uint32_t)(mask.rate * 0x1p32);
        y[i] = (survives ? x[i] / (1 - mask.rate) : 0) + (accumulate ? y[i] : 0);
    }
}

static void group_means(kernel_session *session, float *means, float *x, int64_t groups,
                        int64_t size, int64_t columns, bool backward)
{
    for (int64_t i = 0; backward && i < groups * size * columns; i++)
        x[i] = means[i / (size * columns) * columns + i % columns] / (float)size;
    for (int64_t group = 0; !backward && group < groups; group++, means += columns) {
        column_sums(session, means, x + group * size * columns, size, columns, false);
        for (int64_t j = 0; j < columns; j++) means[j] /= (float)size;
    }
}

void reference_huber_loss(UNUSED kernel_session *session, float *losses, float *gradient,
                          const float *outputs, const float *targets, int64_t rows, int64_t columns,
                          float delta, float weight)
{
    for (int64_t row = 0; row < rows; row++) {
        double loss = 0;
        for (int64_t i = row * columns; i < (row + 1) * columns; i++) {
            double error = (double)outputs[i] - targets[i];
            double slope = fabs(error) > delta ? copysign(delta, error) : error;
            loss += slope * (error - slope / 2);
            if (gradient) gradient[i] = (float)(weight * slope / (double)columns);
        }
        losses[row] = (float)(loss / (double)columns);
    }
}

/* The component's log density. Unless `gradient` is NULL, writes `share` x the derivative of its
 * negative by everything but the logit. */
static double component_density(const float *component, const float *target, int64_t dimensions,
                                double share, float *gradient)
{
    const float *mean = component + 1, *log_precision = mean + dimensions;
    double density = 0, by_mean[MIXTURE_MAX_DIMENSIONS] = {0};
    for (int64_t i = 0, coupling = 1 + 2 * dimensions; i < dimensions; coupling += i++) {
        double precision = exp((double)log_precision[i]), z = (double)target[i] - mean[i];
        for (int64_t j = 0; j < i; j++)
            z += component[coupling + j] * ((double)target[j] - mean[j]);
        z *= precision;
        density += log_precision[i] - 0.5 * z * z - 0.5 * log(2 * M_PI);
        if (!gradient) continue;
        gradient[1 + dimensions + i] = (float)(share * (z * z - 1));
        by_mean[i] -= z * precision;
        for (int64_t j = 0; j < i; j++) {
            gradient[coupling + j] = (float)(share * z * precision * ((double)target[j] - mean[j]));
            by_mean[j] -= z * precision * component[coupling + j];
        }
    }
    for (int64_t i = 0; gradient && i < dimensions; i++)
        gradient[1 + i] = (float)(share * by_mean[i]);
    return density;
}

static double log_add(double a, double b)
{
    return fmax(a, b) + log1p(exp(-fabs(a - b)));
}

void reference_class_loss(UNUSED kernel_session *session, float *losses, float *gradient,
                          const float *logits, const float *targets, int64_t rows, int64_t columns,
                          float weight)
{
    for (int64_t row = 0; row < rows; row++) {
        int64_t first = row * columns, target = first + (int64_t)targets[row];
        double total = -INFINITY;
        for (int64_t i = first; i < first + columns; i++) total = log_add(total, logits[i]);
        losses[row] = (float)(total - logits[target]);
        for (int64_t i = first; gradient && i < first + columns; i++)
            gradient[i] = (float)(weight * (exp(logits[i] - total) - (i == target)));
    }
}

static void mixture_loss(UNUSED kernel_session *session, float *losses, float *gradient,
                         const float *outputs, const float *targets, int64_t rows,
                         mixture_shape shape, float weight)
{
    int64_t width = mixture_component_width(shape);
    for (int64_t row = 0; row < rows; row++) {
        const float *target = targets + row * shape.dimensions;
        int64_t first = row * shape.components * width, end = first + shape.components * width;
        double logits = -INFINITY, joint = -INFINITY;
        for (int64_t at = first; at < end; at += width) {
            logits = log_add(logits, outputs[at]);
            joint = log_add(joint, outputs[at] + component_density(outputs + at, target,
                                                                   shape.dimensions, 0, NULL));
        }
        losses[row] = (float)(logits - joint);
        for (int64_t at = first; gradient && at < end; at += width) {
            double density = component_density(outputs + at, target, shape.dimensions, 0, NULL);
            double share = exp(outputs[at] + density - joint);
            component_density(outputs + at, target, shape.dimensions, weight * share,
                              gradient + at);
            gradient[at] = (float)(weight * (exp(outputs[at] - logits) - share));
        }
    }
}

static void adamw(UNUSED kernel_session *session, float *weights, float *mean, float *variance,
                  const float *gradient, int64_t count, const adamw_step *step)
{
    double scale = adamw_gradient_scale(step);
    for (int64_t i = 0; i < count; i++) {
        double g = gradient[i] * scale;
        double m = step->beta1 * (double)mean[i] + (1.0 - step->beta1) * g;
        double v = step->beta2 * (double)variance[i] + (1.0 - step->beta2) * g * g;
        weights[i] = (float)((double)weights[i] * step->shrink -
                             step->rate * m / (sqrt(v * step->variance_scale) + step->epsilon));
        mean[i] = (float)m;
        variance[i] = (float)v;
    }
}

/* Eliminate from the tips up. By Sylvester's law, each negative pivot is an eigenvalue below the
 * shift. */
static void count_eigenvalues(const spectrum_node *nodes, int64_t count, const double *shifts,
                              double *below)
{
    for (int i = 0; i < SPECTRUM_SHIFTS; i++) {
        double stack[SPECTRUM_DEPTH] = {0};
        below[i] = 0;
        for (int64_t node = 0, height = 0; node < count; node++) {
            double own = nodes[node].farness - shifts[i], passed_up = own;
            if (!nodes[node].is_tip && height >= 2) {
                height -= 2;
                double p = stack[height] + stack[height + 1];
                double c = stack[height] * stack[height + 1] / (p == 0 ? 1e-30 : p), q = c + own;
                below[i] += (p < 0) + (q < 0);
                passed_up = c * own / (q == 0 ? 1e-30 : q);
            }
            stack[height++] = passed_up + 2 * nodes[node].length;
        }
    }
}

/* These have no plain twin. Their oracle is the solver in tests/oracles/plain_states.c. */
extern const struct state_kernels states_baseline;

const kernel_table reference_kernels = {
    .name = "reference",
    .multiply = multiply,
    .multiply_rowwise = multiply,
    .zero = zero,
    .add = add,
    .exp = exponential,
    .normal_cdf = normal_cdf,
    .sum = sum,
    .add_bias = add_bias,
    .column_sums = column_sums,
    .bias_gelu = bias_gelu,
    .scale_by = scale_by,
    .copy_block = reference_copy_block,
    .dropout = dropout,
    .group_means = group_means,
    .normalise_sums = reference_normalise_sums,
    .normalise_columns = reference_normalise_columns,
    .normalise_rows = reference_normalise_rows,
    .multiply_sparse = reference_multiply_sparse,
    .standardise = reference_standardise,
    .activate = reference_activate,
    .attend = reference_attend,
    .aggregate = reference_aggregate,
    .aggregate_backward = reference_aggregate_backward,
    .pool = reference_pool,
    .pooling_loss = reference_pooling_loss,
    .pool_backward = reference_pool_backward,
    .lstm = reference_lstm,
    .lstm_backward = reference_lstm_backward,
    .huber_loss = reference_huber_loss,
    .class_loss = reference_class_loss,
    .scalar_loss = reference_scalar_loss,
    .mixture_loss = mixture_loss,
    .adamw = adamw,
    .tiles = &reference_tiles,
    .count_eigenvalues = count_eigenvalues,
    .chain_prepare = reference_chain_prepare,
    .chain_advance = reference_chain_advance,
    .survival_transform = reference_survival_transform,
    .sites = &reference_sites,
    .states = &states_baseline,
};
