/* Batch normalisation, with a column in each lane. */
#include "cpu/vector.h"

/* Sums over so few rows, taken about the first of them, are safe in single precision. */
enum { ROWS_IN_FLOAT = 32 };

INLINE void sum_block(const normalisation *n, int64_t first, int64_t end, int64_t j, double *sums,
                      bool backward)
{
    int64_t left = n->columns - j;
    vector origin = load(backward ? n->factors + j : n->x + first * n->columns + j, left);
    vector sum = splat(0), products = splat(0);
    for (int64_t row = first; row < end; row++) {
        vector offset = load(n->x + row * n->columns + j, left) - origin;
        vector value = backward ? load(n->y_gradient + row * n->stride + j, left) : offset;
        sum += value;
        products += value * offset;
    }
    float parts[3][LANES];
    store(parts[0], sum, LANES);
    store(parts[1], products, LANES);
    store(parts[2], backward ? splat(0) : origin, LANES);
    for (int64_t lane = 0; lane < smaller(left, LANES); lane++) {
        double shift = parts[2][lane], moved = shift * (double)(end - first);
        sums[j + lane] += parts[0][lane] + moved;
        sums[n->columns + j + lane] += parts[1][lane] + shift * (2.0 * parts[0][lane] + moved);
    }
}

void IN_VARIANT(normalise_sums)(UNUSED kernel_session *session, const normalisation *n,
                                int64_t part, int64_t first, int64_t end)
{
    double *sums =
        memset(n->sums + 2 * part * n->columns, 0, 2 * (size_t)n->columns * sizeof *sums);
    for (int64_t row = first; row < end; row += ROWS_IN_FLOAT) {
        int64_t stop = smaller(row + ROWS_IN_FLOAT, end);
        for (int64_t j = 0; j < n->columns; j += LANES) {
            if (n->y_gradient)
                sum_block(n, row, stop, j, sums, true);
            else
                sum_block(n, row, stop, j, sums, false);
        }
    }
}

void IN_VARIANT(normalise_rows)(UNUSED kernel_session *session, const normalisation *given,
                                int64_t first, int64_t end)
{
    const normalisation n = *given;
    for (int64_t row = first; row < end; row++) {
        for (int64_t j = 0, left = n.columns; left > 0; j += LANES, left -= LANES) {
            const float *factor = n.factors + j;
            vector offset = load(n.x + row * n.columns + j, left) - load(factor, left);
            vector slope = load(factor + FACTOR_SLOPE * n.columns, left);
            if (n.y_gradient)
                store(n.x_gradient + row * n.columns + j,
                      load(n.y_gradient + row * n.stride + j, left) * slope -
                          offset * load(factor + FACTOR_PULL * n.columns, left) -
                          load(factor + FACTOR_SHIFT * n.columns, left),
                      left);
            else
                store(n.y + row * n.stride + j, offset * slope + load(n.bias + j, left), left);
        }
    }
}
