#include "diversification/lineages/engine.h"

#include "core/back_end.h"
#include "core/memory.h"
#include "core/number.h"
#include "core/options.h"

const char *const state_condition_names[] = {"survival", "pooled", "none", NULL};

const series_accuracy reported_accuracy = {16, 1e-11, 1.5};
const series_accuracy fitting_accuracy = {14, 1e-8, 2};
const series_accuracy sampling_accuracy = {9, 3e-3, 3.2};

enum { FIRST_CELLS = 32, MOST_MESH_BYTES = 1 << 28, MOST_CELLS = 100000 };

/* The work of one state in a piece of a branch, over the square of the order. */
#define PIECE_WORK 2e-10
#define DESCENT_WORK 8          /* A descent costs about as much as this many ascents. */
#define WORK_BETWEEN_POLLS 0.01 /* In seconds. */

static phylonn_status parse_weights(phylonn_context *ctx, const char *list, root_rule *rule)
{
    double total = 0;
    for (const char *rest = list; rest;) {
        char item[LIST_ITEM_SIZE];
        rest = options_next_item(rest, item);
        double weight;
        if (rule->weight_count == MOST_TRAIT_STATES || !number_parse(item, &weight) ||
            !(weight >= 0 && weight <= 1e12)) {
            total = 0;
            break;
        }
        total += rule->weights[rule->weight_count++] = weight;
    }
    for (int x = 0; x < rule->weight_count; x++) rule->weights[x] /= total;
    if (total > 0) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the option root must be equal, weighted, or a chance for each state such as "
                    "0.9,0.1, and not '%.60s'",
                    list);
}

phylonn_status root_rule_parse(phylonn_context *ctx, const char *condition, const char *root,
                               root_rule *rule)
{
    int chosen;
    RETURN_IF_FAILED(options_choose(ctx, "condition", condition, state_condition_names, &chosen));
    *rule =
        (root_rule){(state_condition)chosen, .is_weighted = root && same_word(root, "weighted")};
    if (!root || rule->is_weighted || same_word(root, "equal")) return PHYLONN_OK;
    return parse_weights(ctx, root, rule);
}

void state_workspace_release(state_workspace *space)
{
    const state_pass *pass = &space->pass;
    const void *blocks[] = {space->mesh.cells, space->mesh.series, pass->scratch,
                            pass->densities,   pass->pieces,       pass->piece_series,
                            pass->chances,     pass->times,        pass->events};
    for (int i = 0; i < COUNT_OF(blocks); i++) mem_free(blocks[i]);
}

double state_speed(state_grid grid, const state_rates *point)
{
    double fastest = 0;
    for (int x = 0; x < grid.traits; x++) {
        double rate =
            fmax(point->lambda[x], point->mu[x]) * exp(class_offset(grid, grid.classes - 1));
        for (int y = 0; y < grid.traits; y++) rate += 2 * point->q[x][y];
        fastest = fmax(fastest, rate);
    }
    /* Most branches are young, so the trend counts for less than it does at the crown. */
    return (fastest + 4 * drift_rate(grid, point->drift, 0)) * exp(point->trend / 3);
}

static void set_lane(state_grid grid, const state_rates *point, int lane, state_process *process)
{
    const bool has_classes = grid.classes > 1;
    const double jump = has_classes ? point->jump : 0, drift = has_classes ? point->drift : 0;
    const double up = drift_rate(grid, drift, 1), down = drift_rate(grid, drift, -1);
    double chances[MOST_HIDDEN_CLASSES] = {0}, leaving[MOST_TRAIT_STATES] = {0};
    if (jump > 0) jump_chances(grid, point->spread, chances);
    process->has_jumps |= jump > 0;
    process->has_drift |= drift > 0;
    process->has_trend |= point->trend != 0;
    process->trend[lane] = point->trend;
    process->up[lane] = up;
    process->down[lane] = down;
    for (int x = 0; x < grid.traits; x++)
        for (int y = 0; y < grid.traits; y++) leaving[x] += process->q[x][y][lane] = point->q[x][y];
    for (int k = 0; k < grid.classes; k++) {
        const double offset = class_offset(grid, k);
        const double faster = has_classes ? exp(offset) : 1;
        const double deadlier = has_classes ? exp(point->coupling * offset) : 1;
        const double moving = jump + (k + 1 < grid.classes ? up : 0) + (k > 0 ? down : 0);
        process->landing[k][lane] = jump * chances[k];
        for (int x = 0; x < grid.traits; x++) {
            const double birth = point->lambda[x] * faster;
            process->birth[x * grid.classes + k][lane] = birth;
            process->stay[x * grid.classes + k][lane] =
                birth - point->mu[x] * deadlier - moving - leaving[x];
        }
    }
}

/* Loads the points into the lanes. The last point also fills those that are left. */
static phylonn_status begin_pass(phylonn_context *ctx, const state_problem *problem,
                                 const state_rates *points, int count, state_workspace *space)
{
    const root_rule *root = &problem->root;
    if (root->weight_count && root->weight_count != problem->grid.traits)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the option root gives %d chances, but there are %d states",
                        root->weight_count, problem->grid.traits);
    state_process *process = &space->process;
    process->traits = problem->grid.traits;
    process->classes = problem->grid.classes;
    process->has_jumps = process->has_drift = process->has_trend = false;
    for (int lane = 0; lane < STATE_LANES; lane++)
        set_lane(problem->grid, &points[MIN(lane, count - 1)], lane, process);
    state_pass *pass = &space->pass;
    pass->process = process;
    pass->mesh = &space->mesh;
    pass->accuracy = problem->accuracy;
    pass->exponents = (integer_lanes){0};
    return MEM_RESERVE(ctx, pass->scratch, SCRATCH_SERIES * series_size(pass));
}

/* Fills the mesh of a zone, with more room each time that it runs out. */
static phylonn_status lay_mesh(phylonn_context *ctx, const state_tree *tree, int64_t zone,
                               state_workspace *space)
{
    const zone_branches *own = &tree->zones[zone];
    state_mesh *mesh = &space->mesh;
    memcpy(mesh->sampling, tree->sampling.zones[zone].chances, sizeof mesh->sampling);
    memcpy(mesh->observations, own->observations, sizeof mesh->observations);
    mesh->observation_count = own->observation_count;
    mesh->oldest = own->oldest;
    mesh->oldest_tip = own->oldest_tip;
    const int64_t stride = mesh_stride(&space->pass);
    const int64_t most = MIN(MOST_CELLS, MOST_MESH_BYTES / (stride * (int64_t)sizeof(lanes)));
    const int64_t held = MIN((int64_t)(mem_bytes(mesh->series) / sizeof(lanes)) / stride,
                             (int64_t)(mem_bytes(mesh->cells) / sizeof *mesh->cells));
    for (int64_t wanted = MAX(held, FIRST_CELLS);; wanted *= 4) {
        mesh->capacity = MIN(wanted, most);
        RETURN_IF_FAILED(MEM_RESERVE(ctx, mesh->cells, mesh->capacity));
        RETURN_IF_FAILED(MEM_RESERVE(ctx, mesh->series, mesh->capacity * stride));
        if (host_kernels(ctx)->states->fill_mesh(&space->pass)) return PHYLONN_OK;
        if (mesh->capacity == most)
            return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                            "these rates are too fast to follow: a lineage would have thousands "
                            "of events between the crown and the present");
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
}

/* Adds the work of a zone, times `factor`, to `*work`. Gives how many of its branches can be taken
 * between two polls. */
static phylonn_status price_zone(phylonn_context *ctx, const zone_branches *zone, double factor,
                                 state_workspace *space, double *work, int64_t *stretch)
{
    const double cells = (double)space->mesh.count;
    const double crossings = zone->inner_length * cells / fmax(zone->oldest, 1e-9);
    const double pieces = (double)zone->count + crossings + cells * (3 + zone->observation_count);
    const double own = factor * pieces * PIECE_WORK * (double)series_size(&space->pass) *
                       space->pass.accuracy.order;
    *work += own;
    space->work += own;
    *stretch = 1 + (int64_t)((double)zone->count * fmin(1, WORK_BETWEEN_POLLS / own));
    if (*work <= space->most_work) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT, OVER_BUDGET);
}

static phylonn_status ascend_tree(phylonn_context *ctx, const state_tree *tree,
                                  state_workspace *space)
{
    state_pass *pass = &space->pass;
    const int64_t slots = pass->slots ? tree->slot_count : tree->binary.count;
    RETURN_IF_FAILED(
        MEM_RESERVE(ctx, pass->densities, slots * pass->process->traits * pass->process->classes));
    double work = 0;
    for (int64_t zone = tree->sampling.zone_count - 1; zone >= 0; zone--) {
        const zone_branches *own = &tree->zones[zone];
        int64_t stretch;
        RETURN_IF_FAILED(lay_mesh(ctx, tree, zone, space));
        RETURN_IF_FAILED(price_zone(ctx, own, 1, space, &work, &stretch));
        for (int64_t done = 0; done < own->count; done += stretch) {
            RETURN_IF_FAILED(ctx_poll(ctx));
            host_kernels(ctx)->states->ascend(pass, tree->branches + own->first + done,
                                              MIN(stretch, own->count - done));
        }
    }
    return PHYLONN_OK;
}

/* Returns D of one of the root's children, for each state. */
static const lanes *crown_density(const state_problem *problem, const state_pass *pass, int side)
{
    const int32_t node = side ? problem->tree->binary.nodes[0].second : 1;
    const int64_t slot = pass->slots ? pass->slots[node] : node;
    return pass->densities + slot * problem->grid.traits * problem->grid.classes;
}

static int root_state(state_grid grid, int trait_state)
{
    return trait_state * grid.classes + grid.classes / 2;
}

/* Finds what each trait state's product of the two sides is multiplied by, in one lane. Returns the
 * sum of those terms, which is the likelihood without its power of 2. */
static double weigh_root(const state_problem *problem, const state_workspace *space, int lane,
                         double *factors, double *terms)
{
    const root_rule *root = &problem->root;
    const lanes *left = crown_density(problem, &space->pass, 0);
    const lanes *right = crown_density(problem, &space->pass, 1);
    double divisor = 0, sum = 0;
    for (int x = 0; x < problem->grid.traits; x++) {
        const int i = root_state(problem->grid, x);
        const double birth = space->process.birth[i][lane], s = space->mesh.survival[i][lane];
        terms[x] = fabs(left[i][lane] * right[i][lane]);
        double weight = root->weight_count ? root->weights[x] : 1;
        if (root->is_weighted) weight = birth * terms[x];
        divisor += root->condition == POOLED_SURVIVAL ? weight * birth * s * s : weight;
        factors[x] = root->condition == POOLED_SURVIVAL ? weight * birth : weight;
        if (root->condition == BOTH_SURVIVE && weight > 0) factors[x] /= s * s;
    }
    for (int x = 0; x < problem->grid.traits; x++) {
        factors[x] = divisor > 0 ? factors[x] / divisor : 0;
        sum += terms[x] *= factors[x];
    }
    return sum;
}

phylonn_status state_loglik(phylonn_context *ctx, const state_problem *problem,
                            const state_rates *points, int count, state_workspace *space,
                            double *values)
{
    RETURN_IF_FAILED(begin_pass(ctx, problem, points, count, space));
    space->pass.slots = problem->tree->slots;
    space->pass.uses_flow = problem->grid.classes == 1 &&
                            problem->grid.traits <= MOST_FLOW_STATES &&
                            problem->tree->sampling.zone_count == 1;
    RETURN_IF_FAILED(ascend_tree(ctx, problem->tree, space));
    for (int lane = 0; lane < count; lane++) {
        double factors[MOST_TRAIT_STATES], terms[MOST_TRAIT_STATES];
        /* The trend speeds up each split, and the kernels leave that factor out. */
        values[lane] = log(weigh_root(problem, space, lane, factors, terms)) +
                       M_LN2 * (double)space->pass.exponents[lane] +
                       points[lane].trend * problem->tree->split_ages;
        if (!(values[lane] < (double)INFINITY))
            return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                            "at these rates the clade is so sure to die out that its likelihood "
                            "cannot be computed; lower the extinction rate");
    }
    return PHYLONN_OK;
}

/* Sets the chances of the root, and starts those of its children. */
static void start_descent(const state_problem *problem, state_workspace *space)
{
    const int64_t states = (int64_t)problem->grid.traits * problem->grid.classes;
    lanes *root = space->pass.chances;
    lanes *sides[] = {root + states, root + problem->tree->binary.nodes[0].second * states};
    for (int i = 0; i < states; i++) root[i] = sides[0][i] = sides[1][i] = (lanes){0};
    for (int lane = 0; lane < STATE_LANES; lane++) {
        double factors[MOST_TRAIT_STATES], terms[MOST_TRAIT_STATES];
        const double sum = weigh_root(problem, space, lane, factors, terms);
        for (int x = 0; x < problem->grid.traits; x++) {
            const int i = root_state(problem->grid, x);
            root[i][lane] = terms[x] / sum;
            for (int side = 0; side < 2; side++)
                sides[side][i][lane] =
                    factors[x] / sum * crown_density(problem, &space->pass, 1 - side)[i][lane];
        }
    }
}

phylonn_status state_descend(phylonn_context *ctx, const state_problem *problem,
                             const state_rates *points, int count, bool wants_events,
                             state_workspace *space)
{
    const state_tree *tree = problem->tree;
    state_pass *pass = &space->pass;
    const int64_t size = tree->binary.count * problem->grid.traits * problem->grid.classes;
    RETURN_IF_FAILED(begin_pass(ctx, problem, points, count, space));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pass->chances, size));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pass->times, size));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pass->events, tree->binary.count));
    pass->slots = NULL;
    pass->uses_flow = false;
    pass->wants_events = wants_events;
    RETURN_IF_FAILED(ascend_tree(ctx, tree, space));
    start_descent(problem, space);
    double work = 0;
    for (int64_t zone = 0; zone < tree->sampling.zone_count; zone++) {
        const zone_branches *own = &tree->zones[zone];
        int64_t stretch;
        if (zone > 0) RETURN_IF_FAILED(lay_mesh(ctx, tree, zone, space));
        RETURN_IF_FAILED(price_zone(ctx, own, DESCENT_WORK, space, &work, &stretch));
        RETURN_IF_FAILED(MEM_RESERVE(ctx, pass->pieces, space->mesh.count));
        RETURN_IF_FAILED(
            MEM_RESERVE(ctx, pass->piece_series, (space->mesh.count + 1) * series_size(pass)));
        for (int64_t left = own->count; left > 0; left -= stretch) {
            const int64_t taken = MIN(stretch, left);
            RETURN_IF_FAILED(ctx_poll(ctx));
            host_kernels(ctx)->states->descend(pass, tree->branches + own->first + left - taken,
                                               taken);
        }
    }
    return PHYLONN_OK;
}
