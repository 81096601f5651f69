/* Lays the mesh of states.h, and solves on it for s and for the D of the tips. */
#include "cpu/state_series.h"

#include <math.h>

/* Within a cell, the trend changes the log of the rates by at most this. */
#define MOST_TREND_IN_CELL 0.3

INLINE lane_part larger(lane_part a, lane_part b)
{
    const part_bits is_first = (part_bits)(a > b);
    return (lane_part)((is_first & (part_bits)a) | (~is_first & (part_bits)b));
}

INLINE double largest_lane(lane_part x)
{
    double top = x[0];
    for (int lane = 1; lane < STATE_LANES / PARTS; lane++) top = x[lane] > top ? x[lane] : top;
    return top;
}

/* Expands s from its first term, and leaves the coefficients of D's equation in `a`. */
static void expand_survival(const state_pass *pass, lanes *s, lanes *a)
{
    const state_process *process = pass->process;
    const int64_t states = state_count(process);
    const int order = pass->accuracy.order;
    /* The equation of s is like that of D, but has lambda s once where that has it twice. */
    for (int j = 0; j < order; j++) {
        lanes *coefficients = a + j * states, *term = s + j * states;
        for (int i = 0; i < states; i++)
            FOR_EACH_PART (part) PART(coefficients[i]) = -PART(process->birth[i]) * PART(term[i]);
        for (int i = 0; j == 0 && i < states; i++) coefficients[i] += process->stay[i];
        IN_VARIANT(series_term)(process, ALL_MOVES, a, j + 1, term, 1.0 / (j + 1), term + states);
    }
    for (int i = 0; i < states; i++) a[i] -= process->birth[i] * s[i];
    for (int64_t i = states; i < order * states; i++)
        FOR_EACH_PART (part) PART(a[i]) *= 2;
}

/* Returns the width of the widest cell in which the series of s and D hold. `paces` are the powers
 * of the fastest pace of each lane's clock. */
static double choose_width(const state_pass *pass, const lanes *s, const lanes *paces,
                           double fastest)
{
    const int64_t states = state_count(pass->process);
    const int order = pass->accuracy.order;
    /* The flow of three states or more can be inverted safely only in a short cell. */
    const double reach = pass->uses_flow && states > 2 ? 1 : pass->accuracy.reach;
    double width = reach / fastest;
    for (int j = order - 1; j <= order; j++) {
        lane_part top = {0};
        for (int i = 0; i < states; i++)
            FOR_EACH_PART (part)
                top = larger(top, magnitude(PART(s[j * states + i])) * PART(paces[j]) /
                                      (magnitude(PART(s[i])) + 1e-300));
        const double allowed = pass->accuracy.tolerance / ((j + 1) * largest_lane(top));
        width = fmin(width, (j < order ? 1.2 : 1) * pow(allowed, 1.0 / j));
    }
    if (!pass->process->has_trend) return width;
    lane_part steepest = {0};
    FOR_EACH_PART (part) steepest = larger(steepest, magnitude(PART(pass->process->trend)));
    return fmin(width, MOST_TREND_IN_CELL / largest_lane(steepest));
}

/* Finds the greatest size of each coefficient at the cell's start. The first includes the moves. */
static void measure_coefficients(const state_pass *pass, const lanes *a, const lanes *paces,
                                 const lanes *moves, double *sizes)
{
    const int64_t states = state_count(pass->process);
    for (int l = 0; l < pass->accuracy.order; l++) {
        lane_part top = {0};
        FOR_EACH_PART (part) {
            lane_part own = {0};
            for (int i = 0; i < states; i++)
                own = larger(own, magnitude(PART(a[l * states + i])) +
                                      (l ? (lane_part){0} : PART(moves[i])));
            top = larger(top, own * PART(paces[l + 1]));
        }
        sizes[l] = largest_lane(top);
    }
}

/* Turns those sizes into bounds for a series that starts anywhere in the cell. */
static void bound_series(int order, state_cell *cell)
{
    double *sizes = cell->coefficient_bounds, *terms = cell->term_bounds;
    const double half = (cell->end - cell->start) / 2;
    for (int l = 0; l < order; l++)
        for (int j = order - 2; j >= l; j--) sizes[j] += half * sizes[j + 1];
    terms[0] = 1;
    for (int j = 0; j < order; j++) {
        double sum = 0;
        for (int l = 0; l <= j; l++) sum += sizes[l] * terms[j - l];
        terms[j + 1] = sum / (j + 1);
    }
}

/* Expands the tips' D in a cell, from the end of the cell before it. */
static void expand_tips(const state_pass *pass, int64_t index, lanes last_width)
{
    const state_mesh *mesh = pass->mesh;
    const int order = pass->accuracy.order;
    state_cell *cell = &mesh->cells[index];
    lanes *a = mesh->series + index * mesh_stride(pass);
    for (int seen = 0; seen < mesh->observation_count; seen++) {
        lanes *d = a + (1 + seen) * series_size(pass);
        cell->exponents[seen] = index ? cell[-1].exponents[seen] : (integer_lanes){0};
        if (index)
            series_evaluate(pass->process, d - mesh_stride(pass), order, last_width, d);
        else
            start_at_tip(pass, seen, d);
        rescale(d, state_count(pass->process), &cell->exponents[seen]);
        IN_VARIANT(series_expand)(pass->process, ALL_MOVES, a, cell->coefficient_count, order, d);
    }
}

static void fill_buckets(state_mesh *mesh)
{
    int32_t cell = 0;
    for (int bucket = 0; bucket <= AGE_BUCKETS; bucket++) {
        while (cell + 1 < mesh->count && mesh->cells[cell].end <= (double)bucket / AGE_BUCKETS)
            cell++;
        mesh->buckets[bucket] = cell;
    }
}

bool IN_VARIANT(fill_state_mesh)(const state_pass *pass)
{
    const state_process *process = pass->process;
    state_mesh *mesh = pass->mesh;
    const int states = state_count(process), order = pass->accuracy.order;
    lanes *s = pass->scratch, *moves = s + series_size(pass), *ones = moves + states;
    for (int i = 0; i < states; i++) {
        mesh->survival[i] = all_lanes(mesh->sampling[i / process->classes]);
        ones[i] = all_lanes(1);
    }
    IN_VARIANT(series_term)(process, ALL_MOVES, ones, 0, ones, 1, moves);
    lanes pace = all_lanes(1), width = {0}, paces[MOST_SERIES_ORDER + 1];
    double age = 0;
    for (mesh->count = 0; age < mesh->oldest || mesh->count == 0; mesh->count++) {
        if (mesh->count == mesh->capacity) return false;
        state_cell *cell = &mesh->cells[mesh->count];
        lanes *a = mesh->series + mesh->count * mesh_stride(pass);
        cell->start = age;
        cell->pace = pace;
        memcpy(s, mesh->survival, (size_t)states * sizeof *s);
        expand_survival(pass, s, a);
        fill_powers(process->has_trend ? 1.1 * pace : pace, order, paces);
        measure_coefficients(pass, a, paces, moves, cell->coefficient_bounds);
        const double widest = choose_width(pass, s, paces, cell->coefficient_bounds[0]);
        age = cell->end = fmin(age + widest, mesh->oldest);
        bound_series(order, cell);
        state_piece whole;
        choose_order(pass, cell, age - cell->start, &whole);
        cell->coefficient_count = whole.coefficient_count;
        if (!pass->uses_flow && cell->start <= mesh->oldest_tip)
            expand_tips(pass, mesh->count, width);
        width = clock_offset(process, cell, age);
        if (pass->uses_flow) IN_VARIANT(expand_flow)(pass, mesh->count, width);
        series_evaluate(process, s, order, width, mesh->survival);
        pace += process->trend * width;
    }
    fill_buckets(mesh);
    return true;
}
