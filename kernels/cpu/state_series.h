/* The arithmetic of the series in states.h. A series is an array of terms, and a term has a vector
 * for each state. */
#ifndef PHYLONN_KERNELS_CPU_STATE_SERIES_H
#define PHYLONN_KERNELS_CPU_STATE_SERIES_H

#include "cpu/vector.h"
#include "states.h"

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
    return x - (lanes){0};
}

INLINE lanes magnitude(lanes x)
{
    return (lanes)((integer_lanes)x & INT64_MAX);
}

/* Fills `powers` with those of x, from 0 to `order`. */
INLINE void fill_powers(lanes x, int order, lanes *powers)
{
    powers[0] = all_lanes(1);
    powers[1] = x;
    for (int j = 2; j <= order; j++) powers[j] = powers[j / 2] * powers[j - j / 2];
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
    /* This is the series of expm1(x) / x. A cell is so short that x is at most 0.3. */
    const lanes x = process->trend * span, x2 = x * x, x4 = x2 * x2;
    const lanes first = 1 + x * (1.0 / 2) + x2 * (1.0 / 6 + x * (1.0 / 24));
    const lanes second = 1.0 / 120 + x * (1.0 / 720) + x2 * (1.0 / 5040 + x * (1.0 / 40320));
    const lanes third = 1.0 / 362880 + x * (1.0 / 3628800) + x2 * (1.0 / 39916800);
    return cell->pace * span * (first + x4 * (second + x4 * third));
}

/* Divides densities by a power of 2 that brings their sum near 1, and adds that power to
 * `*exponents`. Returns the factor. A series that is cut short can leave a tiny density negative,
 * and so the signs are dropped. */
INLINE lanes rescale(lanes *d, int count, integer_lanes *exponents)
{
    typedef uint64_t bits __attribute__((vector_size(sizeof(lanes))));
    lanes sum = all_lanes(1e-300);
    for (int i = 0; i < count; i++) sum += magnitude(d[i]);
    const bits field = (bits)sum >> 52;
    const lanes factor = (lanes)((2046 - field) << 52);
    *exponents += (integer_lanes)field - 1023;
    for (int i = 0; i < count; i++) d[i] = magnitude(d[i]) * factor;
    return factor;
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
