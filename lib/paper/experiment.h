/* An experiment tries one method of estimation on simulated trees, and measures its errors. */
#ifndef PHYLONN_PAPER_EXPERIMENT_H
#define PHYLONN_PAPER_EXPERIMENT_H

#include "paper/run.h"

/* Where a search for the maximum likelihood starts. */
typedef enum experiment_start { START_ANYWHERE, START_AT_TRUTH, START_AT_RANDOM } experiment_start;

typedef struct experiment_method {
    const char *name;
    const phylonn_estimator *network; /* It is NULL for maximum likelihood. */
    experiment_start start;
    const char *optimizer;
} experiment_method;

/* Trees to test on, drawn under the prior `paper`. Every method gets the same trees, or the first
 * of them. */
typedef struct test_set {
    const char *name;
    int64_t count;
    const char *at, *ranges, *tree;
    int64_t number; /* Sets with other numbers have other random streams. */
} test_set;

/* The result for one tree. Every field is a double, so that the step cache can save it as it is.
 * Rates are for the paper's crown age. */
typedef struct experiment_record {
    double living, loglik, has_converged;
    double truth[STEP_QUANTITIES], estimates[STEP_QUANTITIES]; /* NaN if it was refused */
} experiment_record;

/* The results for a test set. It starts as all zeros, and the owner frees `records`. */
typedef struct experiment {
    experiment_method method;
    experiment_record *records;
    int64_t count;
} experiment;

/* Configures a sampler that draws the trees of a test set. */
phylonn_status test_sampler(const study_run *run, const test_set *trees, tree_sampler *sampler);

/* Tries a method on every tree of a test set, through the step cache. */
phylonn_status experiment_run(study_run *run, const test_set *trees, experiment_method method,
                              experiment *out);

/* A subset of the test trees: those with `least_nodes` to `most_nodes` nodes whose parameters all
 * lie within `ranges`, or with `is_outside` do not. `ranges` may be NULL. */
typedef struct tree_subset {
    const char *name;
    double least_nodes, most_nodes;
    const char *ranges;
    bool is_outside;
} tree_subset;

/* Adds the findings `mae`, `median_error` and `median_percent` for each quantity, over a subset. */
phylonn_status add_errors(study_run *run, const experiment *done, const tree_subset *group);

#endif
