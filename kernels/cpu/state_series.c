#include "cpu/state_series.h"

/* Calls an inlined function with the numbers of trait states and of classes first. They are
 * constants for the common models, so that the compiler can keep a whole term in registers. */
#define FOR_SHAPE(function, process, ...)                                                          \
    do {                                                                                           \
        const int traits_ = (process)->traits, classes_ = (process)->classes;                      \
        if (traits_ == 1 && classes_ == 15)                                                        \
            function(1, 15, __VA_ARGS__);                                                          \
        else if (traits_ == 2 && classes_ == 7)                                                    \
            function(2, 7, __VA_ARGS__);                                                           \
        else if (traits_ == 2 && classes_ == 1)                                                    \
            function(2, 1, __VA_ARGS__);                                                           \
        else if (traits_ == 1 && classes_ == 1)                                                    \
            function(1, 1, __VA_ARGS__);                                                           \
        else if (classes_ == 7)                                                                    \
            function(traits_, 7, __VA_ARGS__);                                                     \
        else if (classes_ == 1)                                                                    \
            function(traits_, 1, __VA_ARGS__);                                                     \
        else                                                                                       \
            function(traits_, classes_, __VA_ARGS__);                                              \
    } while (0)

/* Adds the moves between the classes of one trait state. */
INLINE void add_class_moves(int classes, int part, const state_process *process, move_set moves,
                            const lanes *d, lane_part *sums)
{
    const lanes *landing = process->landing;
    if (process->has_jumps && moves == ALL_MOVES) {
        lane_part pools[4] = {0};
        FOR_UNROLLED (k, 0, classes) pools[k % 4] += PART(landing[k]) * PART(d[k]);
        const lane_part pooled = (pools[0] + pools[1]) + (pools[2] + pools[3]);
        FOR_UNROLLED (k, 0, classes) sums[k] += pooled;
    } else if (process->has_jumps && moves == REVERSED_MOVES) {
        lane_part pools[4] = {0};
        FOR_UNROLLED (k, 0, classes) pools[k % 4] += PART(d[k]);
        const lane_part pooled = (pools[0] + pools[1]) + (pools[2] + pools[3]);
        FOR_UNROLLED (k, 0, classes) sums[k] += PART(landing[k]) * pooled;
    } else if (process->has_jumps) {
        FOR_UNROLLED (k, 0, classes) sums[k] += PART(landing[k]) * PART(d[k]);
    }
    if (!process->has_drift) return;
    const lane_part above = moves == REVERSED_MOVES ? PART(process->down) : PART(process->up);
    const lane_part below = moves == REVERSED_MOVES ? PART(process->up) : PART(process->down);
    FOR_UNROLLED (k, 0, classes - 1) sums[k] += above * PART(d[k + 1]);
    FOR_UNROLLED (k, 1, classes) sums[k] += below * PART(d[k - 1]);
}

INLINE void term(int traits, int classes, const state_process *process, move_set moves,
                 const lanes *a, int count, const lanes *d, double factor, lanes *out)
{
    const int64_t states = (int64_t)traits * classes;
    for (int block = 0; block < traits * PARTS; block++) {
        const int x = block / PARTS, part = block % PARTS;
        const int64_t first = (int64_t)x * classes;
        lane_part sums[MOST_HIDDEN_CLASSES];
        FOR_UNROLLED (k, 0, classes) sums[k] = (lane_part){0};
        /* The newest term comes last, so that the rest need not wait for it. */
        for (int l = count - 1; l >= 0; l--) {
            const lanes *coefficients = a + l * states + first, *older = d - l * states + first;
            FOR_UNROLLED (k, 0, classes) sums[k] += PART(coefficients[k]) * PART(older[k]);
        }
        for (int y = 0; y < traits; y++) {
            if (y == x) continue;
            const lane_part q =
                moves == REVERSED_MOVES ? PART(process->q[y][x]) : PART(process->q[x][y]);
            FOR_UNROLLED (k, 0, classes) sums[k] += q * PART(d[y * classes + k]);
        }
        if (classes > 1) add_class_moves(classes, part, process, moves, d + first, sums);
        FOR_UNROLLED (k, 0, classes) PART(out[first + k]) = sums[k] * factor;
    }
}

void IN_VARIANT(series_term)(const state_process *process, move_set moves, const lanes *a,
                             int count, const lanes *d, double factor, lanes *out)
{
    FOR_SHAPE(term, process, process, moves, a, count, d, factor, out);
}

INLINE void expand(int traits, int classes, const state_process *process, move_set moves,
                   const lanes *a, int count, int order, lanes *d)
{
    static const double reciprocals[MOST_SERIES_ORDER] = {
        1.0 / 1, 1.0 / 2,  1.0 / 3,  1.0 / 4,  1.0 / 5,  1.0 / 6,  1.0 / 7,  1.0 / 8,
        1.0 / 9, 1.0 / 10, 1.0 / 11, 1.0 / 12, 1.0 / 13, 1.0 / 14, 1.0 / 15, 1.0 / 16};
    const int64_t states = (int64_t)traits * classes;
    for (int j = 0; j < order; j++, d += states)
        term(traits, classes, process, moves, a, j < count ? j + 1 : count, d, reciprocals[j],
             d + states);
}

void IN_VARIANT(series_expand)(const state_process *process, move_set moves, const lanes *a,
                               int count, int order, lanes *d)
{
    FOR_SHAPE(expand, process, process, moves, a, count, order, d);
}

INLINE void combine(int traits, int classes, const lanes *series, const lanes *weights, int count,
                    lanes *out)
{
    const int64_t states = (int64_t)traits * classes;
    for (int block = 0; block < traits * PARTS; block++) {
        const int first = block / PARTS * classes, part = block % PARTS;
        lane_part sums[MOST_HIDDEN_CLASSES];
        FOR_UNROLLED (k, 0, classes) sums[k] = (lane_part){0};
        for (int j = 0; j < count; j++) {
            const lane_part weight = PART(weights[j]);
            const lanes *values = series + j * states + first;
            FOR_UNROLLED (k, 0, classes) sums[k] += weight * PART(values[k]);
        }
        FOR_UNROLLED (k, 0, classes) PART(out[first + k]) = sums[k];
    }
}

void IN_VARIANT(series_combine)(const state_process *process, const lanes *series,
                                const lanes *weights, int count, lanes *out)
{
    FOR_SHAPE(combine, process, series, weights, count, out);
}
