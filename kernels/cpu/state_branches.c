/* Crosses the branches of a tree on the mesh of states.h: up from the tips for the likelihood, and
 * down from the root for what happened along them. */
#include "cpu/state_series.h"

/* Expands a cell's coefficients again, about a point at `offset` from its start. `known` of them
 * matter in the whole cell. */
static void shift_coefficients(const state_process *process, const lanes *a, int known,
                               lanes offset, int count, lanes *shifted)
{
    const int64_t states = state_count(process);
    lanes weights[MOST_SERIES_ORDER + 1]; /* weights[j] is (l + j choose l) offset^j */
    fill_powers(offset, known - 1, weights);
    for (int l = 0; l < count; l++) {
        IN_VARIANT(series_combine)
        (process, a + l * states, weights, known - l, shifted + l * states);
        for (int j = 1; j < known - l - 1; j++)
            FOR_EACH_PART (part) PART(weights[j]) += PART(offset) * PART(weights[j - 1]);
    }
}

/* Describes the piece of a branch that lies in a cell. Only a branch's first piece can start inside
 * its cell, and the scratch space keeps that one's coefficients. */
INLINE void cut_piece(const state_pass *pass, const state_branch *branch, int64_t index,
                      state_piece *piece)
{
    const state_cell *cell = &pass->mesh->cells[index];
    const double end = branch->parent_age < cell->end ? branch->parent_age : cell->end;
    piece->coefficients = pass->mesh->series + index * mesh_stride(pass);
    piece->step = clock_offset(pass->process, cell, end);
    if (branch->age <= cell->start) {
        choose_order(pass, cell, end - cell->start, piece);
        return;
    }
    choose_order(pass, cell, end - branch->age, piece);
    const lanes offset = clock_offset(pass->process, cell, branch->age);
    piece->step -= offset;
    shift_coefficients(pass->process, piece->coefficients, cell->coefficient_count, offset,
                       piece->coefficient_count, pass->scratch);
    piece->coefficients = pass->scratch;
}

/* Expands `series` from its first term, and evaluates it at the piece's old end. */
INLINE void cross_piece(const state_pass *pass, const state_piece *piece, move_set moves,
                        lanes *series, lanes *out)
{
    IN_VARIANT(series_expand)
    (pass->process, moves, piece->coefficients, piece->coefficient_count, piece->order, series);
    series_evaluate(pass->process, series, piece->order, piece->step, out);
}

/* Computes D at the young end of an inner branch, from its children's. */
INLINE void join_children(const state_pass *pass, const state_branch *branch, lanes *d,
                          integer_lanes *exponents)
{
    const lanes *left = density_of(pass, branch->children[0]);
    const lanes *right = density_of(pass, branch->children[1]);
    const int states = state_count(pass->process);
    for (int i = 0; i < states; i++)
        FOR_EACH_PART (part)
            PART(d[i]) = PART(pass->process->birth[i]) * PART(left[i]) * PART(right[i]);
    rescale(d, states, exponents);
}

static void ascend_tip(state_pass *pass, const state_branch *branch)
{
    const int64_t index = find_cell(pass->mesh, branch->parent_age);
    const state_cell *cell = &pass->mesh->cells[index];
    const lanes *series = pass->mesh->series + index * mesh_stride(pass) +
                          (1 + branch->observation) * series_size(pass);
    series_evaluate(pass->process, series, pass->accuracy.order,
                    clock_offset(pass->process, cell, branch->parent_age),
                    density_of(pass, branch->node));
    pass->exponents += cell->exponents[branch->observation];
}

static void ascend_inner(state_pass *pass, const state_branch *branch)
{
    lanes *d = pass->scratch + series_size(pass);
    join_children(pass, branch, d, &pass->exponents);
    const int64_t first = find_cell(pass->mesh, branch->age);
    for (int64_t index = first;; index++) {
        const bool is_last = pass->mesh->cells[index].end >= branch->parent_age;
        state_piece piece;
        cut_piece(pass, branch, index, &piece);
        cross_piece(pass, &piece, ALL_MOVES, d, is_last ? density_of(pass, branch->node) : d);
        if (is_last) return;
        if ((index - first + 1) % PIECES_BETWEEN_RESCALING == 0)
            rescale(d, state_count(pass->process), &pass->exponents);
    }
}

static void ascend(state_pass *pass, const state_branch *branches, int64_t count)
{
    if (pass->uses_flow) {
        IN_VARIANT(ascend_by_flow)(pass, branches, count);
        return;
    }
    for (const state_branch *branch = branches; branch < branches + count; branch++) {
        if (branch->children[0] < 0)
            ascend_tip(pass, branch);
        else
            ascend_inner(pass, branch);
    }
}

INLINE lanes dot_states(const lanes *a, const lanes *b, int count)
{
    lanes sum;
    FOR_EACH_PART (part) {
        lane_part own = {0};
        for (int i = 0; i < count; i++) own += PART(a[i]) * PART(b[i]);
        PART(sum) = own;
    }
    return sum;
}

/* Crosses a branch upwards again, keeps its pieces and their series, and returns their number. It
 * also finds the chance of a jump, by following the part of D that has none. */
static int64_t retrace(const state_pass *pass, const state_branch *branch)
{
    const int states = state_count(pass->process);
    lanes *d = pass->piece_series, *unjumped = pass->scratch + series_size(pass);
    integer_lanes ignored = {0};
    if (branch->children[0] < 0)
        start_at_tip(pass, branch->observation, d);
    else
        join_children(pass, branch, d, &ignored);
    const bool wants_chance = pass->wants_events && pass->process->has_jumps;
    if (wants_chance) memcpy(unjumped, d, (size_t)states * sizeof *d);
    int64_t count = 0, index = find_cell(pass->mesh, branch->age);
    do {
        state_piece *piece = &pass->pieces[count++];
        cut_piece(pass, branch, index, piece);
        cross_piece(pass, piece, ALL_MOVES, d, d + series_size(pass));
        d += series_size(pass);
        if (wants_chance) cross_piece(pass, piece, NO_JUMPS_AWAY, unjumped, unjumped);
        if (count % PIECES_BETWEEN_RESCALING) continue;
        const lanes factor = rescale(d, states, &ignored);
        for (int i = 0; wants_chance && i < states; i++) unjumped[i] *= factor;
    } while (pass->mesh->cells[index++].end < branch->parent_age);
    const lanes *rest = pass->chances + (int64_t)branch->node * states;
    if (wants_chance)
        pass->events[branch->node].jump_chance =
            1 - dot_states(rest, unjumped, states) / dot_states(rest, d, states);
    return count;
}

/* Adds the jumps and the changes of the trait that one term of a piece stands for. */
static void count_events(const state_process *process, const lanes *y, const lanes *d,
                         branch_events *events)
{
    const int64_t classes = process->classes;
    for (int x = 0; x < process->traits; x++) {
        const lanes *from = y + x * classes;
        FOR_EACH_PART (part) {
            lane_part leaving = {0}, arriving = {0}, staying = {0};
            for (int k = 0; process->has_jumps && k < classes; k++) {
                const lane_part landed = PART(process->landing[k]) * PART(d[x * classes + k]);
                leaving += PART(from[k]);
                arriving += landed;
                staying += PART(from[k]) * landed;
            }
            PART(events->jumps) += leaving * arriving - staying;
        }
        for (int to = 0; to < process->traits; to++)
            if (to != x)
                events->changes +=
                    process->q[x][to] * dot_states(from, d + to * classes, process->classes);
    }
}

/* Carries the density of the rest of the tree to the young end of a piece, by running the piece's
 * recurrence backwards. That differentiates the likelihood by each rate, and so gives the expected
 * time in each state and the expected number of each move. */
static void cross_backwards(const state_pass *pass, const state_piece *piece, const lanes *d,
                            int32_t node)
{
    const state_process *process = pass->process;
    const int states = state_count(process), order = piece->order;
    lanes *rest = pass->chances + (int64_t)node * states;
    lanes *y = pass->scratch + series_size(pass), *times = y + series_size(pass);
    lanes powers[MOST_SERIES_ORDER + 1];
    fill_powers(piece->step, order, powers);
    branch_events events = {0};
    for (int i = 0; i < states; i++) {
        FOR_EACH_PART (part) PART(y[i]) = PART(powers[order]) * (1.0 / order) * PART(rest[i]);
        times[i] = (lanes){0};
    }
    for (int j = order - 1; j >= 0; j--, y += states) {
        const lanes *term = d + (int64_t)j * states;
        const double factor = j ? 1.0 / j : 1;
        const int count = (int)smaller(order - j, piece->coefficient_count);
        if (pass->wants_events) count_events(process, y, term, &events);
        IN_VARIANT(series_term)
        (process, REVERSED_MOVES, piece->coefficients, count, y, factor, y + states);
        FOR_EACH_PART (part) {
            const lane_part weight = PART(powers[j]) * factor;
            for (int i = 0; i < states; i++) {
                PART(times[i]) += PART(y[i]) * PART(term[i]);
                PART(y[states + i]) += weight * PART(rest[i]);
            }
        }
    }
    const lanes scale = 1 / dot_states(y, d, states);
    for (int i = 0; i < states; i++) {
        rest[i] = y[i] * scale;
        pass->times[(int64_t)node * states + i] += times[i] * scale;
    }
    pass->events[node].jumps += events.jumps * scale;
    pass->events[node].changes += events.changes * scale;
}

static void descend_branch(const state_pass *pass, const state_branch *branch)
{
    const int64_t states = state_count(pass->process);
    lanes *rest = pass->chances + branch->node * states;
    memset(pass->times + branch->node * states, 0, (size_t)states * sizeof *pass->times);
    pass->events[branch->node] = (branch_events){0};
    for (int64_t piece = retrace(pass, branch) - 1; piece >= 0; piece--)
        cross_backwards(pass, &pass->pieces[piece], pass->piece_series + piece * series_size(pass),
                        branch->node);
    for (int side = 0; side < 2 && branch->children[0] >= 0; side++) {
        lanes *below = pass->chances + branch->children[side] * states;
        const lanes *sister = density_of(pass, branch->children[1 - side]);
        for (int i = 0; i < states; i++)
            FOR_EACH_PART (part)
                PART(below[i]) =
                    magnitude(PART(rest[i]) * PART(pass->process->birth[i]) * PART(sister[i]));
    }
    for (int i = 0; i < states; i++)
        FOR_EACH_PART (part) PART(rest[i]) = magnitude(PART(rest[i]) * PART(pass->piece_series[i]));
}

static void descend(const state_pass *pass, const state_branch *branches, int64_t count)
{
    while (count > 0) descend_branch(pass, &branches[--count]);
}

const state_kernels IN_VARIANT(states) = {IN_VARIANT(fill_state_mesh), ascend, descend};
