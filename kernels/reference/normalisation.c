/* The plain form of batch normalisation. */
#include "reference/reference.h"

void reference_normalise_sums(UNUSED kernel_session *session, const normalisation *n, int64_t part,
                              int64_t first, int64_t end)
{
    double *sums = n->sums + 2 * part * n->columns, *products = sums + n->columns;
    for (int64_t j = 0; j < n->columns; j++) {
        sums[j] = products[j] = 0;
        for (int64_t row = first; row < end; row++) {
            double x = n->x[row * n->columns + j];
            double value = n->y_gradient ? n->y_gradient[row * n->stride + j] : x;
            sums[j] += value;
            products[j] += value * (n->y_gradient ? x - n->factors[j] : x);
        }
    }
}

void reference_normalise_columns(UNUSED kernel_session *session, const normalisation *n)
{
    for (int64_t j = 0; j < n->columns; j++) normalise_column(n, j);
}

void reference_normalise_rows(UNUSED kernel_session *session, const normalisation *n, int64_t first,
                              int64_t end)
{
    for (int64_t row = first; row < end; row++) {
        for (int64_t j = 0; j < n->columns; j++) {
            const float *factor = n->factors + j;
            double offset = (double)n->x[row * n->columns + j] - factor[0];
            double slope = factor[FACTOR_SLOPE * n->columns];
            if (n->y_gradient)
                n->x_gradient[row * n->columns + j] =
                    (float)(n->y_gradient[row * n->stride + j] * slope -
                            offset * factor[FACTOR_PULL * n->columns] -
                            factor[FACTOR_SHIFT * n->columns]);
            else
                n->y[row * n->stride + j] = (float)(offset * slope + n->bias[j]);
        }
    }
}
