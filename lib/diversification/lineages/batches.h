/* Runs the engine on many points, in batches that threads share. The batches do not depend on the
 * number of threads, and so neither do the results. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_BATCHES_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_BATCHES_H

#include "diversification/lineages/engine.h"
#include "run/team.h"

typedef struct ranked_point ranked_point;

/* The threads and the memory of one job. */
typedef struct batch_runner {
    thread_share *share;
    double work_left;        /* What remains of the budget, in the engine's seconds. */
    state_workspace *spaces; /* One for each worker. */
    int64_t space_count;
    ranked_point *ranked;
    double *batch_work;
} batch_runner;

/* Starts a job, which has its part of the shared threads until it is closed. */
batch_runner runner_open(thread_share *share, double budget);
void runner_close(batch_runner *runner);

/* Starts a team for `tasks` tasks, and gives each of its workers a workspace. Stop the team even if
 * this fails. */
phylonn_status runner_start_team(phylonn_context *ctx, batch_runner *runner, int64_t tasks,
                                 thread_team **team);

/* Computes the log-likelihood of one point, which is NaN if its rates are too fast to follow. Such
 * an attempt also adds to the workspace's work, and can be cancelled. */
phylonn_status loglik_or_nan(phylonn_context *ctx, const state_problem *problem,
                             const state_rates *point, state_workspace *space, double *value);

/* Computes the log-likelihoods of `count` points. That of a point whose rates are too fast to
 * follow is NaN. Fails with PHYLONN_ERR_LIMIT when the budget is spent. */
phylonn_status runner_loglik(phylonn_context *ctx, batch_runner *runner,
                             const state_problem *problem, const state_rates *points, int64_t count,
                             double *values);

/* The receiver of descents. It gets the nodes from `first` up to `end` of a batch, whose lanes hold
 * the `count` points from `first_point` on. Each node gets the batches in order, but other threads
 * may be at other nodes. */
typedef struct descent {
    const state_pass *pass;
    int64_t first_point;
    int count;
} descent;
typedef void (*descent_sink)(void *user, const descent *batch, int64_t first, int64_t end);

/* Runs state_descend() on `count` points, and hands the results to `sink`. */
phylonn_status runner_descend(phylonn_context *ctx, batch_runner *runner,
                              const state_problem *problem, const state_rates *points,
                              int64_t count, bool wants_events, descent_sink sink, void *user);

#endif
