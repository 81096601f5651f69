#include "diversification/lineages/maximum.h"

#include "diversification/lineages/models.h"
#include "diversification/lineages/point.h"
#include "math/numeric.h"
#include "math/optimizer.h"

enum { STARTS = 8, MOST_RESTARTS = 8, MOST_COORDINATES = 3 * MOST_TRAIT_STATES };

/* A coordinate of the search is asinh(rate / knee). So it is a log scale that reaches 0. */
#define RATE_KNEE 0.5
#define CHANGE_KNEE 0.02
#define MOST_RATE 2000.0
#define WORST_VALUE 1e12

/* Which coordinate sets each named rate, or -1 if it is fixed. */
typedef struct search_layout {
    const state_problem *problem;
    state_rates fixed;
    int count, coordinates[MOST_NAMED_RATES];
    double knees[MOST_COORDINATES];
} search_layout;

/* Returns the first named rate that shares a coordinate with this one. */
static int leader_of(state_grid grid, bool has_equal_rates, int index)
{
    const int traits = grid.traits, move = index - 2 * traits;
    if (move < 0) return has_equal_rates ? index - index % traits : index;
    if (traits <= MOST_STATES_WITH_ALL_RATES) return index;
    const int from = move / (traits - 1), place = move % (traits - 1), to = place + (place >= from);
    return 2 * traits + (to ? to - 1 : traits - 1);
}

static search_layout lay_out(const state_problem *problem, const state_rates *fixed,
                             bool has_equal_rates)
{
    search_layout layout = {problem, .fixed = *fixed};
    const state_grid grid = problem->grid;
    int of_leader[MOST_NAMED_RATES] = {0};
    for (int i = 0; i < named_rate_count(grid); i++) {
        layout.coordinates[i] = -1;
        if (!isnan(*named_rate(grid, &layout.fixed, i, NULL))) continue;
        int *shared = &of_leader[leader_of(grid, has_equal_rates, i)];
        if (!*shared) {
            layout.knees[layout.count] = i < 2 * grid.traits ? RATE_KNEE : CHANGE_KNEE;
            *shared = ++layout.count;
        }
        layout.coordinates[i] = *shared - 1;
    }
    return layout;
}

static state_rates rates_at(const search_layout *layout, const double *x)
{
    state_rates rates = layout->fixed;
    for (int i = 0; i < named_rate_count(layout->problem->grid); i++) {
        const int c = layout->coordinates[i];
        if (c >= 0)
            *named_rate(layout->problem->grid, &rates, i, NULL) = layout->knees[c] * sinh(x[c]);
    }
    return rates;
}

/* One search, on one thread. */
typedef struct search {
    phylonn_context *ctx;
    const search_layout *layout;
    state_workspace *space;
    phylonn_status status;
    double best;
} search;

static double objective(void *user, const double *x, bool *stops)
{
    search *s = user;
    const state_rates rates = rates_at(s->layout, x);
    double value = -INFINITY;
    const double most_work = s->space->most_work;
    s->status = loglik_or_nan(s->ctx, s->layout->problem, &rates, s->space, &value);
    if (isnan(value)) value = -INFINITY;
    if (s->status == PHYLONN_OK && s->space->work > most_work)
        s->status = ctx_fail(s->ctx, PHYLONN_ERR_LIMIT, OVER_BUDGET);
    *stops = s->status != PHYLONN_OK;
    s->best = fmax(s->best, value);
    return fmin(-value, WORST_VALUE);
}

/* Climbs from `result->rates`, and starts afresh from each end until that gains nothing. */
static phylonn_status climb(search *s, state_maximum *result)
{
    const search_layout *layout = s->layout;
    double x[MOST_COORDINATES], low[MOST_COORDINATES] = {0}, high[MOST_COORDINATES];
    double first_steps[MOST_COORDINATES], last_steps[MOST_COORDINATES];
    for (int i = 0; i < named_rate_count(layout->problem->grid); i++) {
        const int c = layout->coordinates[i];
        if (c < 0) continue;
        high[c] = asinh(MOST_RATE / layout->knees[c]);
        x[c] = fmin(
            asinh(*named_rate(layout->problem->grid, &result->rates, i, NULL) / layout->knees[c]),
            high[c]);
        first_steps[c] = 0.3;
        last_steps[c] = 1e-6;
    }
    const minimisation problem = {QUADRATIC,   layout->count, 500 * layout->count, low, high,
                                  first_steps, last_steps,    objective,           s};
    result->has_converged = layout->count == 0;
    if (result->has_converged) objective(s, x, &(bool){false});
    for (int round = 0; round < MOST_RESTARTS && !result->has_converged; round++) {
        const double before = s->best;
        bool has_ended;
        RETURN_IF_FAILED(minimise(s->ctx, &problem, x, &has_ended));
        RETURN_IF_FAILED(s->status);
        result->has_converged = s->best - before < 1e-6;
        for (int c = 0; c < layout->count; c++) first_steps[c] = 0.05;
    }
    result->rates = rates_at(layout, x);
    result->loglik = s->best;
    result->free_parameters = layout->count;
    for (int c = 0; c < layout->count; c++) result->is_at_edge |= x[c] > high[c] - 0.01;
    return s->status;
}

typedef struct search_job {
    batch_runner *runner;
    search_layout layout;
    state_maximum results[STARTS];
} search_job;

static phylonn_status climb_from_start(phylonn_context *ctx, void *shared, int64_t worker,
                                       int64_t start)
{
    search_job *job = shared;
    search s = {ctx, &job->layout, &job->runner->spaces[worker], .best = -INFINITY};
    s.space->work = 0;
    s.space->most_work = job->runner->work_left / STARTS;
    return climb(&s, &job->results[start]);
}

/* Searches from `centre`, and from other points that are scattered about it. */
static phylonn_status search_widely(phylonn_context *ctx, search_job *job,
                                    const state_rates *centre, int starts, state_maximum *best)
{
    const state_grid grid = job->layout.problem->grid;
    for (int start = 0; start < starts; start++) {
        state_rates rates = *centre;
        for (int x = 0; start > 0 && x < grid.traits; x++) {
            const double net = rates.lambda[x] - fmin(rates.mu[x], 0.9 * rates.lambda[x]);
            const double turnover = 0.9 * halton(start, 1 + 2 * x);
            rates.lambda[x] = net * exp(2 * halton(start, 2 + 2 * x) - 1) / (1 - turnover);
            rates.mu[x] = turnover * rates.lambda[x];
            for (int y = 0; y < grid.traits; y++)
                if (y != x) rates.q[x][y] = 0.1 * pow(100, halton(start, 0));
        }
        job->results[start] = (state_maximum){.rates = rates};
    }
    thread_team *team = NULL;
    phylonn_status status = runner_start_team(ctx, job->runner, starts, &team);
    if (status == PHYLONN_OK) status = team_for(team, starts, climb_from_start, job);
    team_stop(team);
    *best = job->results[0];
    for (int start = 1; start < starts; start++)
        if (job->results[start].loglik > best->loglik + 1e-7) *best = job->results[start];
    return status;
}

static bool are_alike(const double *rates, int count)
{
    for (int x = 1; x < count; x++)
        if (rates[x] != rates[0] && !(isnan(rates[x]) && isnan(rates[0]))) return false;
    return true;
}

phylonn_status maximise_states(phylonn_context *ctx, batch_runner *runner,
                               const state_problem *problem, const state_rates *fixed,
                               state_maximum *equal, state_maximum *best)
{
    const int traits = problem->grid.traits;
    const double growth = log(problem->tree->sampling.species / 2) + 0.5;
    *equal = (state_maximum){.loglik = NAN};
    for (int x = 0; x < traits; x++) {
        equal->rates.lambda[x] = 1.5 * growth;
        equal->rates.mu[x] = 0.5 * growth;
        for (int y = 0; y < traits; y++) equal->rates.q[x][y] = y == x ? 0 : 1;
    }
    search_job job = {runner, .layout = lay_out(problem, fixed, true)};
    if (are_alike(fixed->lambda, traits) && are_alike(fixed->mu, traits))
        RETURN_IF_FAILED(search_widely(ctx, &job, &equal->rates, STARTS / 2, equal));
    job.layout = lay_out(problem, fixed, false);
    RETURN_IF_FAILED(search_widely(ctx, &job, &equal->rates, STARTS, best));
    if (isfinite(best->loglik)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "these fixed values could not have produced this tree; fix fewer parameters");
}
