/* The plain form of layer normalisation, activations, sparse products and scalar losses. */
#include "reference/reference.h"

static void standardise_run(const standardisation *s, int64_t run)
{
    const float *x = s->x + run * s->size;
    int64_t column = run % s->runs_in_row * s->size;
    double mean = 0, variance = 0, size = (double)s->size;
    for (int64_t j = 0; j < s->size; j++) mean += x[j] / size;
    for (int64_t j = 0; j < s->size; j++) variance += (x[j] - mean) * (x[j] - mean) / size;
    double inverse = 1 / sqrt(variance + NORMALISATION_EPSILON);
    s->moments[2 * run] = (float)mean;
    s->moments[2 * run + 1] = (float)inverse;
    for (int64_t j = 0; j < s->size; j++)
        s->y[run * s->size + j] =
            (float)((x[j] - mean) * inverse * s->weight[column + j] + s->bias[column + j]);
}

static void standardise_run_backward(const standardisation *s, int64_t run)
{
    const float *x = s->x + run * s->size, *weight = s->weight + run % s->runs_in_row * s->size;
    float *delta = s->y_gradient + run * s->size;
    double mean = s->moments[2 * run], inverse = s->moments[2 * run + 1], shift = 0, pull = 0;
    for (int64_t j = 0; j < s->size; j++) {
        double share = (double)delta[j] * weight[j] / (double)s->size;
        shift += share;
        pull += share * (x[j] - mean) * inverse;
    }
    for (int64_t j = 0, at = run * s->size; j < s->size; j++, at++) {
        double z = (x[j] - mean) * inverse;
        if (s->x_gradient)
            s->x_gradient[at] =
                (float)(inverse * ((double)delta[j] * weight[j] - shift - z * pull) +
                        (s->adds_to_x ? s->x_gradient[at] : 0));
        delta[j] = (float)(delta[j] * z);
    }
}

void reference_standardise(UNUSED kernel_session *session, const standardisation *s, int64_t first,
                           int64_t end)
{
    for (int64_t run = first; run < end; run++)
        (s->y_gradient ? standardise_run_backward : standardise_run)(s, run);
}

void reference_activate(UNUSED kernel_session *session, const activation *a, int64_t first,
                        int64_t end)
{
    for (int64_t i = first; i < end; i++) activate_element(a, i);
}

void reference_multiply_sparse(UNUSED kernel_session *session, const sparse_product *p,
                               int64_t first, int64_t end)
{
    for (int64_t row = first; row < end; row++) {
        for (int64_t j = 0; j < p->columns; j++) {
            double sum = p->accumulate ? p->y[row * p->columns + j] : 0;
            for (int64_t k = p->starts[row]; k < p->starts[row + 1]; k++)
                sum += (double)p->terms[k].weight * p->x[p->terms[k].row * p->columns + j];
            p->y[row * p->columns + j] = (float)sum;
        }
    }
}

void reference_scalar_loss(UNUSED kernel_session *session, const scalar_losses *l)
{
    for (int64_t row = 0; row < l->rows; row++) scalar_loss_of_row(l, row);
}
