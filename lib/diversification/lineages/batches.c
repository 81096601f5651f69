#include "diversification/lineages/batches.h"

#include "core/memory.h"

#include <stdlib.h>

/* A descent holds three vectors for each node and state, so large trees take few at once. */
#define MOST_DESCENT_BYTES 2e9
enum { NODES_PER_TASK = 256 };

#define ABANDONED_WORK 2e-6 /* The work of one state in a cell of a mesh that grew too long. */
#define OVER_BUDGET_TOO_FAST                                                                       \
    "some rates are too fast to follow within the budget; check that the values that you gave "    \
    "are in the tree's unit of time"

struct ranked_point {
    double speed;
    int64_t index;
};

batch_runner runner_open(thread_share *share, double budget)
{
    atomic_fetch_add(&share->jobs, 1);
    return (batch_runner){.share = share, .work_left = budget};
}

static void release_spaces(batch_runner *runner)
{
    for (int64_t i = 0; i < runner->space_count; i++) state_workspace_release(&runner->spaces[i]);
    mem_free(runner->spaces);
    runner->space_count = 0;
}

void runner_close(batch_runner *runner)
{
    release_spaces(runner);
    mem_free(runner->ranked);
    mem_free(runner->batch_work);
    atomic_fetch_sub(&runner->share->jobs, 1);
}

phylonn_status runner_start_team(phylonn_context *ctx, batch_runner *runner, int64_t tasks,
                                 thread_team **team)
{
    RETURN_IF_FAILED(team_start_shared(ctx, runner->share, tasks, team));
    const int64_t workers = team_size(*team);
    if (workers > runner->space_count) {
        release_spaces(runner);
        runner->spaces = mem_zeroed(ctx, workers, sizeof *runner->spaces);
        if (!runner->spaces) return PHYLONN_ERR_MEMORY;
        runner->space_count = workers;
    }
    return PHYLONN_OK;
}

static int compare_speeds(const void *left, const void *right)
{
    const ranked_point *a = left, *b = right;
    if (a->speed != b->speed) return a->speed > b->speed ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* The job of one call, which its threads share. */
typedef struct batch_job {
    batch_runner *runner;
    const state_problem *problem;
    const state_rates *points;
    int64_t count;
    double *values;
    bool wants_events;
    descent_sink sink;
    void *user;
    int64_t first_batch, batches; /* The descents that are in hand. */
} batch_job;

static int batch_size(const batch_job *job, int64_t batch)
{
    return (int)MIN(STATE_LANES, job->count - batch * STATE_LANES);
}

phylonn_status loglik_or_nan(phylonn_context *ctx, const state_problem *problem,
                             const state_rates *point, state_workspace *space, double *value)
{
    const phylonn_status status = state_loglik(ctx, problem, point, 1, space, value);
    if (status != PHYLONN_ERR_NUMERIC) return status;
    *value = NAN;
    /* The engine counts no work for a mesh that it gave up on, although that is the longest. */
    space->work +=
        ABANDONED_WORK * (double)space->mesh.count * problem->grid.traits * problem->grid.classes;
    if (space->work > space->most_work)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, OVER_BUDGET_TOO_FAST);
    return ctx_poll(ctx);
}

/* One point that is too fast spoils its batch, so then each is tried alone. */
static phylonn_status weigh_alone(phylonn_context *ctx, const batch_job *job,
                                  const state_rates *points, int count, state_workspace *space,
                                  double *values)
{
    for (int lane = 0; lane < count; lane++)
        RETURN_IF_FAILED(loglik_or_nan(ctx, job->problem, &points[lane], space, &values[lane]));
    return PHYLONN_OK;
}

static phylonn_status weigh_batch(phylonn_context *ctx, void *shared, int64_t worker, int64_t batch)
{
    const batch_job *job = shared;
    const ranked_point *ranked = job->runner->ranked + batch * STATE_LANES;
    state_workspace *space = &job->runner->spaces[worker];
    const int count = batch_size(job, batch);
    state_rates points[STATE_LANES];
    double values[STATE_LANES];
    for (int lane = 0; lane < count; lane++) points[lane] = job->points[ranked[lane].index];
    space->work = 0;
    /* A batch may cost a few times its part of the budget, since the fastest come first. */
    space->most_work = job->runner->work_left * fmin(1, 10.0 * STATE_LANES / (double)job->count);
    phylonn_status status = state_loglik(ctx, job->problem, points, count, space, values);
    if (status == PHYLONN_ERR_NUMERIC) status = weigh_alone(ctx, job, points, count, space, values);
    RETURN_IF_FAILED(status);
    for (int lane = 0; lane < count; lane++) job->values[ranked[lane].index] = values[lane];
    job->runner->batch_work[batch] = space->work;
    return PHYLONN_OK;
}

phylonn_status runner_loglik(phylonn_context *ctx, batch_runner *runner,
                             const state_problem *problem, const state_rates *points, int64_t count,
                             double *values)
{
    const int64_t batches = parts_of(count, STATE_LANES);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, runner->ranked, count + 1));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, runner->batch_work, batches + 1));
    for (int64_t i = 0; i < count; i++)
        runner->ranked[i] = (ranked_point){state_speed(problem->grid, &points[i]), i};
    qsort(runner->ranked, (size_t)count, sizeof *runner->ranked, compare_speeds);
    batch_job job = {runner, problem, points, .count = count};
    job.values = values;
    thread_team *team = NULL;
    phylonn_status status = runner_start_team(ctx, runner, batches, &team);
    if (status == PHYLONN_OK) status = team_for(team, batches, weigh_batch, &job);
    team_stop(team);
    RETURN_IF_FAILED(status);
    double work = 0;
    for (int64_t batch = 0; batch < batches; batch++) work += runner->batch_work[batch];
    runner->work_left -= work;
    return runner->work_left >= 0 ? PHYLONN_OK : ctx_fail(ctx, PHYLONN_ERR_LIMIT, OVER_BUDGET);
}

static phylonn_status descend_batch(phylonn_context *ctx, void *shared, UNUSED int64_t worker,
                                    int64_t place)
{
    const batch_job *job = shared;
    const int64_t batch = job->first_batch + place;
    state_workspace *space = &job->runner->spaces[place];
    space->most_work = INFINITY; /* The fit that chose these points took far longer. */
    return state_descend(ctx, job->problem, job->points + batch * STATE_LANES,
                         batch_size(job, batch), job->wants_events, space);
}

static phylonn_status deliver_nodes(UNUSED phylonn_context *ctx, void *shared,
                                    UNUSED int64_t worker, int64_t task)
{
    const batch_job *job = shared;
    const int64_t first = task * NODES_PER_TASK;
    const int64_t end = MIN(first + NODES_PER_TASK, job->problem->tree->binary.count);
    for (int64_t place = 0; place < job->batches; place++) {
        const int64_t batch = job->first_batch + place;
        const descent done = {&job->runner->spaces[place].pass, batch * STATE_LANES,
                              batch_size(job, batch)};
        job->sink(job->user, &done, first, end);
    }
    return PHYLONN_OK;
}

/* Each worker descends one batch, and then they all hand those on, each for other nodes. */
static phylonn_status descend_in_waves(thread_team *team, batch_job *job)
{
    const int64_t batches = parts_of(job->count, STATE_LANES);
    const int64_t tasks = parts_of(job->problem->tree->binary.count, NODES_PER_TASK);
    for (; job->first_batch < batches; job->first_batch += job->batches) {
        job->batches = MIN(team_size(team), batches - job->first_batch);
        RETURN_IF_FAILED(team_for(team, job->batches, descend_batch, job));
        RETURN_IF_FAILED(team_for(team, tasks, deliver_nodes, job));
    }
    return PHYLONN_OK;
}

phylonn_status runner_descend(phylonn_context *ctx, batch_runner *runner,
                              const state_problem *problem, const state_rates *points,
                              int64_t count, bool wants_events, descent_sink sink, void *user)
{
    batch_job job = {runner, problem, points, count, NULL, wants_events, sink, .user = user};
    const double bytes = 3.0 * sizeof(lanes) * (double)problem->tree->binary.count *
                         problem->grid.traits * problem->grid.classes;
    const int64_t at_once =
        MIN(parts_of(count, STATE_LANES), (int64_t)(MOST_DESCENT_BYTES / bytes));
    thread_team *team = NULL;
    phylonn_status status = runner_start_team(ctx, runner, at_once, &team);
    if (status == PHYLONN_OK) status = descend_in_waves(team, &job);
    team_stop(team);
    return status;
}
