/* Layer normalisation, activation functions and sparse products, on vectors. */
#include "cpu/vector.h"

INLINE void standardise_run(const standardisation *s, int64_t run, int64_t column, int64_t size)
{
    const float *x = s->x + run * size, share = 1 / (float)size;
    vector sums = splat(0), squares = splat(0);
    for (int64_t j = 0; j < size; j += LANES) sums += load(x + j, size - j);
    float mean = lane_sum(sums) * share;
    for (int64_t j = 0; j < size; j += LANES) {
        vector offset = choose(first_lanes(size - j), load(x + j, size - j) - mean, splat(0));
        squares += offset * offset;
    }
    float inverse = 1 / sqrtf(lane_sum(squares) * share + (float)NORMALISATION_EPSILON);
    s->moments[2 * run] = mean;
    s->moments[2 * run + 1] = inverse;
    for (int64_t j = 0, left = size; left > 0; j += LANES, left -= LANES)
        store(s->y + run * size + j,
              (load(x + j, left) - mean) * inverse * load(s->weight + column + j, left) +
                  load(s->bias + column + j, left),
              left);
}

INLINE void standardise_run_backward(const standardisation *s, int64_t run, int64_t column,
                                     int64_t size)
{
    const float *x = s->x + run * size, *weight = s->weight + column;
    const float mean = s->moments[2 * run], inverse = s->moments[2 * run + 1];
    float *delta = s->y_gradient + run * size;
    vector shifts = splat(0), pulls = splat(0);
    for (int64_t j = 0, left = size; left > 0; j += LANES, left -= LANES) {
        vector share = load(delta + j, left) * load(weight + j, left);
        shifts += share;
        pulls += share * (load(x + j, left) - mean);
    }
    float shift = lane_sum(shifts) / (float)size, pull = lane_sum(pulls) * inverse / (float)size;
    for (int64_t j = 0, left = size; left > 0; j += LANES, left -= LANES) {
        vector z = (load(x + j, left) - mean) * inverse, given = load(delta + j, left);
        store(delta + j, given * z, left);
        if (!s->x_gradient) continue;
        float *to = s->x_gradient + run * size + j;
        store(to,
              inverse * (given * load(weight + j, left) - shift - z * pull) +
                  (s->adds_to_x ? load(to, left) : splat(0)),
              left);
    }
}

INLINE void standardise_runs(standardisation s, int64_t first, int64_t end, int64_t size)
{
    for (int64_t run = first, place = first % s.runs_in_row; run < end; run++) {
        if (s.y_gradient)
            standardise_run_backward(&s, run, place * size, size);
        else
            standardise_run(&s, run, place * size, size);
        place = place + 1 == s.runs_in_row ? 0 : place + 1;
    }
}

/* A size known to the compiler keeps a run in registers. */
void IN_VARIANT(standardise)(UNUSED kernel_session *session, const standardisation *s,
                             int64_t first, int64_t end)
{
    if (s->size == 32)
        standardise_runs(*s, first, end, 32);
    else if (s->size == 64)
        standardise_runs(*s, first, end, 64);
    else
        standardise_runs(*s, first, end, s->size);
}

INLINE void activate_lanes(const activation *a, activation_function function, int64_t i,
                           int64_t count)
{
    vector x = load(a->x + i, count), value = x, slope = splat(1);
    if (function == ACTIVATE_RELU) {
        value = at_least(x, splat(0));
        slope = choose(x > 0, slope, splat(0));
    } else if (function == ACTIVATE_SIGMOID) {
        value = 1 / (1 + vector_exp(at_most(-x, splat(60))));
        slope = value * (1 - value);
    } else if (function == ACTIVATE_POSITIVE_ELU) {
        slope = vector_exp(at_most(x, splat(0)));
        value = choose(x > 0, x + 1, slope);
    }
    vector factor = a->factor ? load(a->factor + i, count) : splat(1);
    if (!a->y_gradient) {
        store(a->y + i, value * factor, count);
        return;
    }
    vector delta = load(a->y_gradient + i, count);
    if (a->x_gradient)
        store(a->x_gradient + i,
              delta * factor * slope + (a->adds_to_x ? load(a->x_gradient + i, count) : splat(0)),
              count);
    if (a->factor_gradient)
        store(a->factor_gradient + i,
              delta * value + (a->adds_to_factor ? load(a->factor_gradient + i, count) : splat(0)),
              count);
}

void IN_VARIANT(activate)(kernel_session *session, const activation *a, int64_t first, int64_t end)
{
    const activation own = *a;
    /* These two see too few numbers to gain from tuning. */
    if (own.function == ACTIVATE_SOFTPLUS || own.function == ACTIVATE_RECIPROCAL) {
        reference_activate(session, a, first, end);
        return;
    }
    for (; first + LANES <= end; first += LANES) activate_lanes(&own, own.function, first, LANES);
    if (first < end) activate_lanes(&own, own.function, first, end - first);
}

void IN_VARIANT(multiply_sparse)(UNUSED kernel_session *session, const sparse_product *p,
                                 int64_t first, int64_t end)
{
    const sparse_product own = *p;
    for (int64_t row = first; row < end; row++) {
        for (int64_t j = 0, left = own.columns; left > 0; j += LANES, left -= LANES) {
            float *y = own.y + row * own.columns + j;
            vector sum = own.accumulate ? load(y, left) : splat(0);
            for (int64_t k = own.starts[row]; k < own.starts[row + 1]; k++)
                sum += own.terms[k].weight * load(own.x + own.terms[k].row * own.columns + j, left);
            store(y, sum, left);
        }
    }
}
