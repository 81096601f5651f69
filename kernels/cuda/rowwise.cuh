/* Layer norms, activations, sparse products and scalar losses. */
#pragma once

#include "launch.cuh"

static __global__ void standardise_kernel(standardisation s, int64_t runs)
{
    FOR_EACH_ROW (run, runs) {
        const float *x = s.x + run * s.size;
        int64_t column = run % s.runs_in_row * s.size;
        float sum = 0, squares = 0;
        FOR_EACH_IN_ROW (j, s.size) sum += x[j];
        float mean = warp_sum(sum) / (float)s.size;
        FOR_EACH_IN_ROW (j, s.size) squares += (x[j] - mean) * (x[j] - mean);
        float inverse = 1 / sqrtf(warp_sum(squares) / (float)s.size + (float)NORMALISATION_EPSILON);
        FOR_EACH_IN_ROW (j, s.size)
            s.y[run * s.size + j] =
                (x[j] - mean) * inverse * s.weight[column + j] + s.bias[column + j];
        if (threadIdx.x % WARP) continue;
        s.moments[2 * run] = mean;
        s.moments[2 * run + 1] = inverse;
    }
}

static __global__ void standardise_backward_kernel(standardisation s, int64_t runs)
{
    FOR_EACH_ROW (run, runs) {
        const float *x = s.x + run * s.size, *weight = s.weight + run % s.runs_in_row * s.size;
        float *delta = s.y_gradient + run * s.size;
        float mean = s.moments[2 * run], inverse = s.moments[2 * run + 1], shift = 0, pull = 0;
        FOR_EACH_IN_ROW (j, s.size) {
            shift += delta[j] * weight[j];
            pull += delta[j] * weight[j] * (x[j] - mean) * inverse;
        }
        shift = warp_sum(shift) / (float)s.size;
        pull = warp_sum(pull) / (float)s.size;
        FOR_EACH_IN_ROW (j, s.size) {
            float z = (x[j] - mean) * inverse;
            int64_t at = run * s.size + j;
            if (s.x_gradient)
                s.x_gradient[at] = inverse * (delta[j] * weight[j] - shift - z * pull) +
                                   (s.adds_to_x ? s.x_gradient[at] : 0);
            delta[j] *= z;
        }
    }
}

static void standardise(kernel_session *session, const standardisation *s, int64_t, int64_t runs)
{
    launch_rows(session, s->y_gradient ? standardise_backward_kernel : standardise_kernel, runs, *s,
                runs);
}

static __global__ void activate_kernel(activation a, int64_t count)
{
    FOR_EACH (i, count) activate_element(&a, i);
}

static void activate(kernel_session *s, const activation *a, int64_t, int64_t count)
{
    launch_each(s, activate_kernel, count, *a, count);
}

static __global__ void sparse_kernel(sparse_product p, int64_t rows)
{
    FOR_EACH (i, rows * p.columns) {
        int64_t row = i / p.columns, column = i % p.columns;
        float sum = p.accumulate ? p.y[i] : 0;
        for (int64_t k = p.starts[row]; k < p.starts[row + 1]; k++)
            sum += p.terms[k].weight * p.x[p.terms[k].row * p.columns + column];
        p.y[i] = sum;
    }
}

static void multiply_sparse(kernel_session *s, const sparse_product *p, int64_t, int64_t rows)
{
    launch_each(s, sparse_kernel, rows * p->columns, *p, rows);
}

static __global__ void scalar_loss_kernel(scalar_losses l)
{
    FOR_EACH (row, l.rows) scalar_loss_of_row(&l, row);
}

static void scalar_loss(kernel_session *s, const scalar_losses *l)
{
    launch_each(s, scalar_loss_kernel, l->rows, *l);
}
