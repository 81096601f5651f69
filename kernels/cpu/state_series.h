/* The arithmetic of the series in states.h. A series is an array of terms, and a term has a vector
 * for each state. */
#ifndef PHYLONN_KERNELS_CPU_STATE_SERIES_H
#define PHYLONN_KERNELS_CPU_STATE_SERIES_H

#include "cpu/vector.h"
#include "states.h"

/* Compilers handle vectors that are wider than the processor's badly. So the hot loops take a part
 * of the lanes at a time. PART(x) is the part with the number `part` of the lanes `x`. */
typedef double lane_part __attribute__((vector_size(sizeof(vector)), may_alias));
typedef uint64_t part_bits __attribute__((vector_size(sizeof(vector)), may_alias));
enum { PARTS = STATE_LANES * sizeof(double) / sizeof(vector) };
#define PART(x) (((lane_part *)&(x))[part])
// NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of a new variable
#define FOR_EACH_PART(part) _Pragma("GCC unroll 4") for (int part = 0; (part) < PARTS; (part)++)

/* A loop from `first` up to `end`, which is unrolled so that its values can stay in registers. */
#define FOR_UNROLLED(i, first, end) _Pragma("GCC unroll 15") for (int i = first; (i) < (end); (i)++)
// NOLINTEND(bugprone-macro-parentheses)

/* Which moves a term includes, and in which direction. */
typedef enum move_set {
    ALL_MOVES,
    REVERSED_MOVES, /* Q is transposed. */
    NO_JUMPS_AWAY,  /* A jump counts only if it lands in the same class. */
} move_set;

/* Computes the term `out` = `factor` (Q d[0] + the sum over l < count of a[l] d[-l]), where `a` has
 * the diagonal of Q in its first term. */
void IN_VARIANT(series_term)(const state_process *process, move_set moves, const lanes *a,
                             int count, const lanes *d, double factor, lanes *out);

/* Computes terms 1 to `order` of the series `d`, from its first term and `count` coefficients. */
void IN_VARIANT(series_expand)(const state_process *process, move_set moves, const lanes *a,
                               int count, int order, lanes *d);

/* Adds up the first `count` terms of a series, each times its weight. */
void IN_VARIANT(series_combine)(const state_process *process, const lanes *series,
                                const lanes *weights, int count, lanes *out);

INLINE int state_count(const state_process *process)
{
    return process->traits * process->classes;
}

INLINE lanes all_lanes(double x)
{
    lanes all;
    FOR_EACH_PART (part) PART(all) = x - (lane_part){0};
    return all;
}

INLINE lane_part magnitude(lane_part x)
{
    return (lane_part)((part_bits)x & INT64_MAX);
}

/* Fills `powers` with those of x, from 0 to `order`. */
INLINE void fill_powers(lanes x, int order, lanes *powers)
{
    FOR_EACH_PART (part) {
        PART(powers[0]) = 1 - (lane_part){0};
        PART(powers[1]) = PART(x);
    }
    for (int j = 2; j <= order; j++)
        FOR_EACH_PART (part) PART(powers[j]) = PART(powers[j / 2]) * PART(powers[j - j / 2]);
}

/* Evaluates a series at x. */
INLINE void series_evaluate(const state_process *process, const lanes *series, int order, lanes x,
                            lanes *out)
{
    lanes powers[MOST_SERIES_ORDER + 1];
    fill_powers(x, order, powers);
    IN_VARIANT(series_combine)(process, series, powers, order + 1, out);
}

/* Returns the time on each lane's clock from the start of a cell to an age within it. */
INLINE lanes clock_offset(const state_process *process, const state_cell *cell, double age)
{
    const double span = age - cell->start;
    if (!process->has_trend) return all_lanes(span);
    lanes offset;
    FOR_EACH_PART (part) {
        /* This is the series of expm1(x) / x. A cell is so short that x is at most 0.3. */
        const lane_part x = PART(process->trend) * span, x2 = x * x, x4 = x2 * x2;
        const lane_part first = 1 + x * (1.0 / 2) + x2 * (1.0 / 6 + x * (1.0 / 24));
        const lane_part second =
            1.0 / 120 + x * (1.0 / 720) + x2 * (1.0 / 5040 + x * (1.0 / 40320));
        const lane_part third = 1.0 / 362880 + x * (1.0 / 3628800) + x2 * (1.0 / 39916800);
        PART(offset) = PART(cell->pace) * span * (first + x4 * (second + x4 * third));
    }
    return offset;
}

/* Returns the power of 2 that brings a sum of densities near 1, and counts it in `*exponents`. */
INLINE lane_part scale_for(lane_part sum, integer_lanes *exponents, int part)
{
    const part_bits field = (part_bits)(sum + 1e-300) >> 52;
    ((part_bits *)exponents)[part] += field - 1023;
    return (lane_part)((2046 - field) << 52);
}

/* Scales densities in that way, and returns the factor. A series that is cut short can leave a tiny
 * density negative, and so the signs are dropped. */
INLINE lanes rescale(lanes *d, int count, integer_lanes *exponents)
{
    lanes factors;
    FOR_EACH_PART (part) {
        lane_part sum = {0};
        for (int i = 0; i < count; i++) sum += magnitude(PART(d[i]));
        const lane_part factor = PART(factors) = scale_for(sum, exponents, part);
        for (int i = 0; i < count; i++) PART(d[i]) = magnitude(PART(d[i])) * factor;
    }
    return factors;
}

/* Fills D at a tip, for one of the mesh's observations. */
INLINE void start_at_tip(const state_pass *pass, int observation, lanes *d)
{
    const int seen = pass->mesh->observations[observation], classes = pass->process->classes;
    for (int x = 0; x < pass->process->traits; x++)
        for (int k = 0; k < classes; k++)
            d[x * classes + k] = all_lanes(seen < 0 || seen == x ? pass->mesh->sampling[x] : 0);
}

/* Chooses the lowest order, and the fewest coefficients, that suit a piece of this length. */
INLINE void choose_order(const state_pass *pass, const state_cell *cell, double length,
                         state_piece *piece)
{
    const double small = pass->accuracy.tolerance / 10;
    double power = length;
    int order = 2, count = 1;
    for (int j = 1; j < pass->accuracy.order; j++) {
        power *= length;
        order = cell->term_bounds[j + 1] * power > small ? j + 1 : order;
        count = cell->coefficient_bounds[j] * power > small * (j + 1) ? j + 1 : count;
    }
    piece->order = order;
    piece->coefficient_count = count < order ? count : order;
}

/* A piece shrinks D by a small factor at most, so this many cannot make it underflow. */
enum { PIECES_BETWEEN_RESCALING = 16 };

/* Returns the cell that holds an age. */
INLINE int64_t find_cell(const state_mesh *mesh, double age)
{
    int64_t cell = mesh->buckets[(int)(age * AGE_BUCKETS)];
    while (mesh->cells[cell].end < age) cell++;
    return cell;
}

INLINE lanes *density_of(const state_pass *pass, int32_t node)
{
    const int64_t slot = pass->slots ? pass->slots[node] : node;
    return pass->densities + slot * state_count(pass->process);
}

bool IN_VARIANT(fill_state_mesh)(const state_pass *pass);

/* Fills the part of a cell that follows its coefficients, for a pass that uses the flow. `width` is
 * the cell's, on the lanes' clocks. */
void IN_VARIANT(expand_flow)(const state_pass *pass, int64_t index, lanes width);
void IN_VARIANT(ascend_by_flow)(state_pass *pass, const state_branch *branches, int64_t count);

#endif
