#include "plain_states.h"

#include "support/support.h"

typedef double plain_matrix[MOST_PLAIN_STATES][MOST_PLAIN_STATES];

/* The rows of a solution: the chance of leaving no tip, the density of a clade, and that density
 * weighted by what is marked. */
enum { LOST, DENSITY, MARKED, ROWS };

typedef struct solution {
    double of[ROWS][MOST_PLAIN_STATES];
} solution;

typedef struct solver {
    const plain_process *process;
    int count;
    double lambda[MOST_PLAIN_STATES], mu[MOST_PLAIN_STATES];
    plain_matrix moves; /* Each row sums to 0. */
    /* On the marked branch, this times the density flows into the marked row. */
    plain_matrix counted;
    plain_mark mark;
    int64_t node;
    int state;
    solution at_node[MOST_PLAIN_NODES];
    double ages[MOST_PLAIN_NODES];
} solver;

static double log_rate(state_grid grid, int class_index)
{
    const int middle = grid.classes / 2;
    return (class_index - middle) * grid.step;
}

static double landing_weight(const plain_process *process, int class_index)
{
    return exp(-0.5 * pow(log_rate(process->grid, class_index) / process->rates.spread, 2));
}

static void add_move(solver *s, int from, int to)
{
    const state_grid grid = s->process->grid;
    const state_rates *rates = &s->process->rates;
    const int x = from / grid.classes, k = from % grid.classes;
    const int y = to / grid.classes, l = to % grid.classes;
    double total = 0;
    for (int m = 0; m < grid.classes; m++) total += landing_weight(s->process, m);
    const double change = k == l ? rates->q[x][y] : 0;
    const double jump = x == y ? rates->jump * landing_weight(s->process, l) / total : 0;
    const double step = x == y && abs(k - l) == 1
                            ? rates->drift * (2 + (k - l) * grid.step) / (4 * grid.step * grid.step)
                            : 0;
    s->moves[from][to] = change + jump + step;
    s->moves[from][from] -= s->moves[from][to];
    if (s->mark == MARK_CHANGES) s->counted[from][to] = change;
    if (s->mark == MARK_JUMPS || s->mark == MARK_NO_JUMP) s->counted[from][to] = jump;
}

static void fill_rates(solver *s)
{
    const state_grid grid = s->process->grid;
    const state_rates *rates = &s->process->rates;
    s->count = grid.traits * grid.classes;
    if (s->count > MOST_PLAIN_STATES) FAIL("the plain solver has no room for so many states");
    for (int i = 0; i < s->count; i++) {
        const double factor = exp(log_rate(grid, i % grid.classes));
        s->lambda[i] = rates->lambda[i / grid.classes] * factor;
        s->mu[i] = rates->mu[i / grid.classes] * pow(factor, rates->coupling);
        for (int j = 0; j < s->count; j++)
            if (j != i) add_move(s, i, j);
    }
    if (s->mark == MARK_TIME) s->counted[s->state][s->state] = 1;
}

static double pace_at(const solver *s, double age)
{
    return exp(s->process->rates.trend * age);
}

/* Returns a state's speciation rate at an age, without the trend. */
static double birth_at(const solver *s, int state, double age)
{
    return s->process->lambda_at ? s->process->lambda_at(s->process->user, age) : s->lambda[state];
}

static double row_times(const solver *s, const double *row, const double *vector)
{
    double sum = 0;
    for (int j = 0; j < s->count; j++) sum += row[j] * vector[j];
    return sum;
}

static void find_slope(const solver *s, bool is_marked, double age, const solution *y,
                       solution *slope)
{
    const double pace = pace_at(s, age);
    for (int i = 0; i < s->count; i++) {
        const double lambda = birth_at(s, i, age), mu = s->mu[i], lost = y->of[LOST][i];
        for (int row = 0; row < ROWS; row++) {
            const double births =
                row == LOST ? mu + lambda * lost * lost : 2 * lambda * lost * y->of[row][i];
            slope->of[row][i] = pace * (births - (lambda + mu) * y->of[row][i] +
                                        row_times(s, s->moves[i], y->of[row]));
        }
        if (is_marked && s->mark == MARK_NO_JUMP)
            slope->of[MARKED][i] -= pace * row_times(s, s->counted[i], y->of[MARKED]);
        else if (is_marked)
            slope->of[MARKED][i] += pace * row_times(s, s->counted[i], y->of[DENSITY]);
    }
}

/* Sets `out` to `y` plus `factor` times `slope`. */
static void move_along(const solver *s, const solution *y, double factor, const solution *slope,
                       solution *out)
{
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < s->count; i++)
            out->of[row][i] = y->of[row][i] + factor * slope->of[row][i];
}

static void integrate(const solver *s, bool is_marked, double young, double old, solution *y)
{
    static const double places[] = {0, 0.5, 0.5, 1}, weights[] = {1, 2, 2, 1};
    const int steps = (int)ceil((old - young) / s->process->longest_step);
    solution slope = {0}, trial = {0};
    for (int step = 0; step < steps; step++) {
        const double width = (old - young) / steps;
        const solution start = *y;
        for (int stage = 0; stage < COUNT_OF(places); stage++) {
            move_along(s, &start, places[stage] * width, &slope, &trial);
            find_slope(s, is_marked, young + (step + places[stage]) * width, &trial, &slope);
            move_along(s, y, weights[stage] * width / 6, &slope, y);
        }
    }
}

/* Starts the chance of leaving no tip afresh, from the sampling of a node's own branch. */
static void find_lost(const solver *s, int64_t node, double age, solution *y)
{
    solution alone = {0};
    for (int i = 0; i < s->count; i++)
        alone.of[LOST][i] = 1 - s->process->sampling[node][i / s->process->grid.classes];
    integrate(s, false, 0, age, &alone);
    memcpy(y->of[LOST], alone.of[LOST], sizeof alone.of[LOST]);
}

/* Finds the solution at a node and its age, from those of its children. */
static void solve_node(solver *s, int64_t node)
{
    solution *y = &s->at_node[node];
    const plain_process *process = s->process;
    double age = 0;
    int children = 0;
    bool has_lost = false;
    for (int i = 0; i < s->count; i++) y->of[DENSITY][i] = y->of[MARKED][i] = 1;
    for (int64_t child = 0; child < phylonn_tree_nodes(process->tree); child++) {
        if (phylonn_tree_parent(process->tree, child) != node) continue;
        solution below = s->at_node[child];
        const double young = s->ages[child];
        age = young + phylonn_tree_length(process->tree, child);
        const bool is_marked = child == s->node && s->mark != MARK_STATE;
        if (is_marked && s->mark != MARK_NO_JUMP)
            memset(below.of[MARKED], 0, sizeof below.of[MARKED]);
        integrate(s, is_marked, young, age, &below);
        /* The crown's own split is given, and so has no rate. */
        const bool is_split = ++children > (node == 0 ? 2 : 1);
        for (int row = DENSITY; row < ROWS; row++)
            for (int i = 0; i < s->count; i++)
                y->of[row][i] *=
                    below.of[row][i] * (is_split ? birth_at(s, i, age) * pace_at(s, age) : 1);
        bool is_alike = true;
        for (int x = 0; x < process->grid.traits; x++)
            is_alike &= process->sampling[child][x] == process->sampling[node][x];
        if (is_alike) memcpy(y->of[LOST], below.of[LOST], sizeof below.of[LOST]);
        has_lost |= is_alike;
    }
    if (!has_lost) find_lost(s, node, age, y);
    for (int i = 0; i < s->count; i++) {
        const int x = i / process->grid.classes, seen = process->states[node];
        if (children == 0)
            y->of[DENSITY][i] = y->of[MARKED][i] =
                seen < 0 || seen == x ? process->sampling[node][x] : 0;
        if (s->mark == MARK_STATE && node == s->node && i != s->state) y->of[MARKED][i] = 0;
    }
    s->ages[node] = age;
}

/* Gives the likelihood, and that weighted by what is marked. */
static void solve_tree(solver *s, double *likelihood, double *marked)
{
    const plain_process *process = s->process;
    const root_rule *root = &process->root;
    fill_rates(s);
    assert_in_range(phylonn_tree_nodes(process->tree), 3, MOST_PLAIN_NODES);
    for (int64_t node = phylonn_tree_nodes(process->tree) - 1; node >= 0; node--)
        solve_node(s, node);
    const solution y = s->at_node[0];
    double total = 0;
    *likelihood = *marked = 0;
    for (int x = 0; x < process->grid.traits; x++) {
        const int i = x * process->grid.classes + process->grid.classes / 2;
        const double both_survive = pow(1 - y.of[LOST][i], 2);
        double weight = root->weight_count ? root->weights[x] : 1;
        if (root->is_weighted) weight = s->lambda[i] * y.of[DENSITY][i];
        if (root->condition == POOLED_SURVIVAL) weight *= s->lambda[i];
        total += root->condition == POOLED_SURVIVAL ? weight * both_survive : weight;
        if (root->condition == BOTH_SURVIVE) weight /= both_survive;
        *likelihood += weight * y.of[DENSITY][i];
        *marked += weight * y.of[MARKED][i];
    }
    *likelihood /= total;
    *marked /= total;
}

double plain_states_loglik(const plain_process *process)
{
    double likelihood, marked;
    solve_tree(&(solver){process, .mark = MARK_NOTHING, .node = -1}, &likelihood, &marked);
    return log(likelihood);
}

double plain_states_expect(const plain_process *process, plain_mark mark, int64_t node, int state)
{
    double likelihood, marked;
    solve_tree(&(solver){process, .mark = mark, .node = node, .state = state}, &likelihood,
               &marked);
    return marked / likelihood;
}
