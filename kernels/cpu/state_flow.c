/* The pass up the tree for a process with few states, by the flow of D's equation (Louca and
 * Pennell 2020). The flow G is the matrix that takes any D from the start of a cell to an age
 * within it. A lineage that waits for its parent holds the D that it would have had at the start of
 * the parent's cell. So a split needs one evaluation of G, and no series of its own.
 *
 * After its coefficients, a cell holds the series of each column of G, then G at the cell's end,
 * and then each observation's D at the cell's start. */
#include "cpu/state_series.h"

INLINE const lanes *flow_series(const state_pass *pass, int64_t cell)
{
    return pass->mesh->series + cell * mesh_stride(pass) + series_size(pass);
}

INLINE const lanes *whole_flow(int states, const state_pass *pass, int64_t cell)
{
    return flow_series(pass, cell) + states * series_size(pass);
}

/* Evaluates G, column after column, at an offset on the lanes' clocks. */
INLINE void evaluate_flow(int states, const state_pass *pass, int64_t cell, lanes offset,
                          lanes *flow)
{
    const lanes *series = flow_series(pass, cell);
    const int64_t order = pass->accuracy.order, size = (order + 1) * states;
    FOR_EACH_PART (part) {
        lane_part sums[MOST_FLOW_STATES * MOST_FLOW_STATES];
        FOR_UNROLLED (i, 0, states * states) sums[i] = (lane_part){0};
        for (int64_t j = order; j >= 0; j--)
            FOR_UNROLLED (column, 0, states)
                FOR_UNROLLED (i, 0, states)
                    sums[column * states + i] = sums[column * states + i] * PART(offset) +
                                                PART(series[column * size + j * states + i]);
        FOR_UNROLLED (i, 0, states * states) PART(flow[i]) = sums[i];
    }
}

/* Multiplies a vector by G. `out` may be the same vector. */
INLINE void apply_flow(int states, const lanes *flow, const lanes *d, lanes *out)
{
    FOR_EACH_PART (part) {
        lane_part sums[MOST_FLOW_STATES];
        FOR_UNROLLED (i, 0, states) {
            sums[i] = PART(flow[i]) * PART(d[0]);
            FOR_UNROLLED (column, 1, states)
                sums[i] += PART(flow[column * states + i]) * PART(d[column]);
        }
        FOR_UNROLLED (i, 0, states) PART(out[i]) = sums[i];
    }
}

/* Divides a vector by G, which it spoils. A cell is so short that no pivot is near 0. */
INLINE void undo_flow(int states, int part, lanes *flow, lanes *d)
{
    FOR_UNROLLED (pivot, 0, states) {
        const lane_part inverse = 1 / PART(flow[pivot * states + pivot]);
        PART(d[pivot]) *= inverse;
        FOR_UNROLLED (column, pivot + 1, states) PART(flow[column * states + pivot]) *= inverse;
        FOR_UNROLLED (i, 0, states) {
            if (i == pivot) continue;
            const lane_part factor = PART(flow[pivot * states + i]);
            PART(d[i]) -= factor * PART(d[pivot]);
            FOR_UNROLLED (column, pivot + 1, states)
                PART(flow[column * states + i]) -= factor * PART(flow[column * states + pivot]);
        }
    }
}

void IN_VARIANT(expand_flow)(const state_pass *pass, int64_t index, lanes width)
{
    const int states = state_count(pass->process);
    state_cell *cell = &pass->mesh->cells[index];
    lanes *a = pass->mesh->series + index * mesh_stride(pass);
    lanes *whole = a + (1 + states) * series_size(pass), *tips = whole + (int64_t)states * states;
    for (int64_t column = 0; column < states; column++) {
        lanes *d = a + (1 + column) * series_size(pass);
        for (int i = 0; i < states; i++) d[i] = all_lanes(i == column);
        IN_VARIANT(series_expand)
        (pass->process, ALL_MOVES, a, cell->coefficient_count, pass->accuracy.order, d);
        series_evaluate(pass->process, d, pass->accuracy.order, width, whole + column * states);
    }
    for (int seen = 0; seen < pass->mesh->observation_count; seen++, tips += states) {
        cell->exponents[seen] = index ? cell[-1].exponents[seen] : (integer_lanes){0};
        if (index)
            apply_flow(states, whole - mesh_stride(pass), tips - mesh_stride(pass), tips);
        else
            start_at_tip(pass, seen, tips);
        rescale(tips, states, &cell->exponents[seen]);
    }
}

INLINE void flow_at(int states, const state_pass *pass, int64_t cell, double age, lanes *flow)
{
    evaluate_flow(states, pass, cell, clock_offset(pass->process, &pass->mesh->cells[cell], age),
                  flow);
}

/* Computes what an inner branch holds at the start of the cell `last`. */
INLINE void flow_from_split(int states, state_pass *pass, const state_branch *branch, int64_t last,
                            lanes *held)
{
    lanes flow[MOST_FLOW_STATES * MOST_FLOW_STATES];
    lanes d[MOST_FLOW_STATES] = {0}, other[MOST_FLOW_STATES] = {0};
    const int64_t first = find_cell(pass->mesh, branch->age);
    flow_at(states, pass, first, branch->age, flow);
    apply_flow(states, flow, density_of(pass, branch->children[0]), d);
    apply_flow(states, flow, density_of(pass, branch->children[1]), other);
    FOR_UNROLLED (i, 0, states)
        FOR_EACH_PART (part) PART(d[i]) *= PART(pass->process->birth[i]) * PART(other[i]);
    rescale(d, states, &pass->exponents);
    FOR_EACH_PART (part) undo_flow(states, part, flow, d);
    for (int64_t cell = first; cell < last; cell++) {
        apply_flow(states, whole_flow(states, pass, cell), d, d);
        if ((cell - first + 1) % PIECES_BETWEEN_RESCALING == 0)
            rescale(d, states, &pass->exponents);
    }
    FOR_UNROLLED (i, 0, states) held[i] = d[i];
}

INLINE void ascend(int states, state_pass *pass, const state_branch *branches, int64_t count)
{
    for (const state_branch *branch = branches; branch < branches + count; branch++) {
        const int64_t last = find_cell(pass->mesh, branch->parent_age);
        lanes *held = density_of(pass, branch->node);
        if (branch->children[0] >= 0) {
            flow_from_split(states, pass, branch, last, held);
        } else {
            const lanes *tip =
                whole_flow(states, pass, last) + (int64_t)(states + branch->observation) * states;
            FOR_UNROLLED (i, 0, states) held[i] = tip[i];
            pass->exponents += pass->mesh->cells[last].exponents[branch->observation];
        }
        if (!branch->is_at_root) continue;
        lanes flow[MOST_FLOW_STATES * MOST_FLOW_STATES];
        flow_at(states, pass, last, branch->parent_age, flow);
        apply_flow(states, flow, held, held);
    }
}

void IN_VARIANT(ascend_by_flow)(state_pass *pass, const state_branch *branches, int64_t count)
{
    const int states = state_count(pass->process);
    if (states == 1)
        ascend(1, pass, branches, count);
    else if (states == 2)
        ascend(2, pass, branches, count);
    else
        ascend(states, pass, branches, count);
}
