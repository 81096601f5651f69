/* The LSTM. A few sequences of like length march together, sharing each load of the weights, and
 * their gates go from the product to the cell without leaving the registers. */
#include "cpu/vector.h"

enum { INPUT, FORGET, CANDIDATE, OUTPUT, GATES };
enum { TOGETHER = LANES == 16 ? 4 : 2 };

/* The same step of up to TOGETHER sequences. */
typedef struct march {
    int64_t sequences[TOGETHER], rows[TOGETHER];
    bool is_first[TOGETHER], is_last;
} march;

INLINE vector sigmoid(vector x)
{
    return 1 / (1 + vector_exp(at_most(-x, splat(30))));
}

INLINE vector squash(vector x)
{
    return 2 * sigmoid(2 * x) - 1;
}

/* A gradient fades along a sequence, and must not become subnormal. */
INLINE vector flushed(vector x)
{
    return choose((vector)((integer_vector)x & INT32_MAX) < 1e-20F, splat(0), x);
}

/* sums[i][g] += the `depth` numbers at from[i], times rows of `weight` that start `step` apart. */
INLINE void add_products(vector sums[TOGETHER][GATES], int count, const float *const *from,
                         int64_t from_step, const float *weight, int64_t gate_step, int64_t step,
                         int64_t depth, int64_t lanes)
{
    for (int64_t k = 0; k < depth; k++, weight += step) {
#pragma GCC unroll 4
        for (int gate = 0; gate < GATES; gate++) {
            vector w = load(weight + gate * gate_step, lanes);
#pragma GCC unroll 4
            for (int i = 0; i < count; i++) sums[i][gate] += from[i][gate * from_step + k] * w;
        }
    }
}

INLINE void forward_lanes(const recurrence *r, const march *m, int count, int64_t j, int64_t lanes)
{
    int64_t width = r->width;
    vector sums[TOGETHER][GATES];
    const float *before[TOGETHER];
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        before[i] = r->states + (m->rows[i] - !m->is_first[0]) * width;
#pragma GCC unroll 4
        for (int64_t gate = 0, at = j; gate < GATES; gate++, at += width)
            sums[i][gate] = load(r->gates + m->rows[i] * GATES * width + at, lanes) +
                            (load(r->biases[0] + at, lanes) + load(r->biases[1] + at, lanes));
    }
    add_products(sums, count, before, 0, r->weight + j, width, GATES * width,
                 m->is_first[0] ? 0 : width, lanes);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        vector *gates = sums[i];
#pragma GCC unroll 4
        for (int gate = 0; gate < GATES; gate++) {
            gates[gate] = gate == CANDIDATE ? squash(gates[gate]) : sigmoid(gates[gate]);
            store(r->gates + (m->rows[i] * GATES + gate) * width + j, gates[gate], lanes);
        }
        float *cells = r->cells + m->rows[i] * width + j;
        vector previous_cell = m->is_first[0] ? splat(0) : load(cells - width, lanes);
        vector cell = flushed(gates[FORGET] * previous_cell + gates[INPUT] * gates[CANDIDATE]);
        store(cells, cell, lanes);
        store(r->states + m->rows[i] * width + j, gates[OUTPUT] * squash(cell), lanes);
    }
}

INLINE void through_cell(const recurrence *r, const march *m, int i, vector by_state, int64_t j,
                         int64_t lanes)
{
    int64_t width = r->width, at = m->rows[i] * width + j;
    float *gate = r->gates + m->rows[i] * GATES * width + j;
    float *carried = r->carried + m->sequences[i] * width + j;
    if (r->states_gradient) by_state += load(r->states_gradient + at, lanes);
    if (m->is_last && r->last_gradient)
        by_state += load(r->last_gradient + m->sequences[i] * width + j, lanes);
    vector input = load(gate + INPUT * width, lanes), forget = load(gate + FORGET * width, lanes);
    vector candidate = load(gate + CANDIDATE * width, lanes);
    vector output = load(gate + OUTPUT * width, lanes),
           squashed = squash(load(r->cells + at, lanes));
    vector before = m->is_first[i] ? splat(0) : load(r->cells + at - width, lanes);
    by_state = flushed(by_state * output);
    vector by_cell = by_state * (1 - squashed * squashed);
    if (!m->is_last) by_cell += load(carried, lanes);
    vector by_input = flushed(by_cell * input), passed = flushed(by_cell * forget);
    store(gate + INPUT * width, by_input * candidate * (1 - input), lanes);
    store(gate + FORGET * width, passed * before * (1 - forget), lanes);
    store(gate + CANDIDATE * width, by_input * (1 - candidate * candidate), lanes);
    store(gate + OUTPUT * width, by_state * squashed * (1 - output), lanes);
    store(carried, passed, lanes);
    store(r->cells + at, m->is_first[i] ? splat(0) : load(r->states + at - width, lanes), lanes);
}

INLINE void backward_lanes(const recurrence *r, const march *m, int count, int64_t j, int64_t lanes)
{
    int64_t width = r->width;
    vector sums[TOGETHER][GATES] = {0};
    const float *after[TOGETHER];
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) after[i] = r->gates + (m->rows[i] + 1) * GATES * width;
    add_products(sums, count, after, width, r->weight_transposed + j, width * width, width,
                 m->is_last ? 0 : width, lanes);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        through_cell(r, m, i, (sums[i][0] + sums[i][1]) + (sums[i][2] + sums[i][3]), j, lanes);
}

INLINE void take_step(const recurrence *r, const march *m, int count, bool backward)
{
    int64_t j = 0;
    for (; j + LANES <= r->width; j += LANES)
        backward ? backward_lanes(r, m, count, j, LANES) : forward_lanes(r, m, count, j, LANES);
    if (j < r->width)
        backward ? backward_lanes(r, m, count, j, r->width - j)
                 : forward_lanes(r, m, count, j, r->width - j);
}

/* Going backward, the sequences are aligned at their ends. */
INLINE void run_group(const recurrence r, const int32_t *sequences, int count, bool backward)
{
    const int32_t *starts = r.sequences.starts;
    for (int64_t step = 0;; step++) {
        while (count > 0 && starts[sequences[count - 1] + 1] - starts[sequences[count - 1]] <= step)
            count--;
        if (count == 0) return;
        march m = {.is_last = step == 0};
        for (int i = 0; i < count; i++) {
            m.sequences[i] = sequences[i];
            m.rows[i] =
                backward ? starts[sequences[i] + 1] - 1 - step : starts[sequences[i]] + step;
            m.is_first[i] = m.rows[i] == starts[sequences[i]];
        }
        if (count == TOGETHER)
            take_step(&r, &m, TOGETHER, backward);
        else if (TOGETHER > 3 && count == 3)
            take_step(&r, &m, TOGETHER - 1, backward);
        else if (count == 2)
            take_step(&r, &m, 2, backward);
        else
            take_step(&r, &m, 1, backward);
    }
}

void IN_VARIANT(lstm)(UNUSED kernel_session *session, const recurrence *r, int64_t first,
                      int64_t end)
{
    for (int64_t at = first; at < end; at += TOGETHER)
        run_group(*r, r->sequences.order + at, (int)smaller(TOGETHER, end - at), false);
    for (int64_t at = first; at < end; at++) {
        int64_t sequence = r->sequences.order[at];
        memcpy(r->last + sequence * r->width,
               r->states + (r->sequences.starts[sequence + 1] - 1) * r->width,
               (size_t)r->width * sizeof *r->last);
    }
}

void IN_VARIANT(lstm_backward)(UNUSED kernel_session *session, const recurrence *r, int64_t first,
                               int64_t end)
{
    for (int64_t at = first; at < end; at += TOGETHER)
        run_group(*r, r->sequences.order + at, (int)smaller(TOGETHER, end - at), true);
}
