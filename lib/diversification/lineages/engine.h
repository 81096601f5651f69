/* The likelihood of the state-dependent process, and the states along the branches, for a batch of
 * up to STATE_LANES points at once. kernels/states.h has the method. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_ENGINE_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_ENGINE_H

#include "diversification/lineages/rates.h"
#include "diversification/lineages/state_tree.h"

/* What the likelihood is conditioned on, and the words for that, which end with NULL. */
typedef enum state_condition { BOTH_SURVIVE, POOLED_SURVIVAL, UNCONDITIONED } state_condition;

extern const char *const state_condition_names[];

/* The assumptions at the root, which is always in the middle class. They are the usual ones when
 * they are all 0. */
typedef struct root_rule {
    state_condition condition;
    bool is_weighted; /* Each trait state counts by its own likelihood. */
    int weight_count; /* If it is 0, the trait's states are equally likely. */
    double weights[MOST_TRAIT_STATES];
} root_rule;

/* Reads the options `condition` and `root`, which may be NULL. */
phylonn_status root_rule_parse(phylonn_context *ctx, const char *condition, const char *root,
                               root_rule *rule);

/* The accuracies for a reported likelihood, for fits and for sampling with hidden classes. */
extern const series_accuracy reported_accuracy, fitting_accuracy, sampling_accuracy;

/* A likelihood: all that stays the same from one point to the next. */
typedef struct state_problem {
    const state_tree *tree;
    state_grid grid;
    root_rule root;
    series_accuracy accuracy;
} state_problem;

#define OVER_BUDGET "this tree would take longer than the budget allows; raise the option budget"

/* One thread's memory. It is empty when it is all 0. */
typedef struct state_workspace {
    state_process process;
    state_mesh mesh;
    state_pass pass; /* After state_descend(), it has the results. */
    /* Work is an estimate of the time in seconds, which does not depend on the machine. */
    double work;      /* That of all the calls so far. */
    double most_work; /* A call that would take more fails with PHYLONN_ERR_LIMIT. */
} state_workspace;

void state_workspace_release(state_workspace *space);

/* Computes the log-likelihoods, in crown ages, of `count` points. Fails with PHYLONN_ERR_NUMERIC if
 * some point's rates are too fast to follow. */
phylonn_status state_loglik(phylonn_context *ctx, const state_problem *problem,
                            const state_rates *points, int count, state_workspace *space,
                            double *values);

/* Finds the `chances` of every node and the `times` of every branch, given all the tips, and leaves
 * them in `space->pass`. With `wants_events` it also finds the `events`. */
phylonn_status state_descend(phylonn_context *ctx, const state_problem *problem,
                             const state_rates *points, int count, bool wants_events,
                             state_workspace *space);

/* Returns about the fastest rate of a point. A batch costs as much as its fastest point, so points
 * should be batched in this order. */
double state_speed(state_grid grid, const state_rates *point);

#endif
