/* An estimator tried on simulated trees, and its errors. */
#ifndef PHYLONN_PAPER_EXPERIMENT_H
#define PHYLONN_PAPER_EXPERIMENT_H

#include "paper/run.h"

typedef enum trial_start { START_ANYWHERE, START_AT_TRUTH, START_AT_RANDOM } trial_start;

typedef struct trial_method {
    const char *name;
    const phylonn_estimator *network; /* NULL for maximum likelihood */
    trial_start start;
    const char *optimizer;
} trial_method;

/* Under the prior `paper`. Every method gets the same trees, or the first of them. */
typedef struct test_set {
    const char *name;
    int64_t count;
    const char *at, *ranges, *tree;
    int64_t number; /* sets with other numbers have other random streams */
} test_set;

/* All doubles, to be kept as they lie. Rates are for the paper's crown age. */
typedef struct trial_record {
    double living, loglik, has_converged;
    double truth[STEP_QUANTITIES], estimates[STEP_QUANTITIES]; /* NaN if it was refused */
} trial_record;

/* Start from {0}, and release with mem_free(records). */
typedef struct trial {
    const phylonn_model *model;
    trial_method method;
    trial_record *records;
    int64_t count;
} trial;

phylonn_status test_sampler(const study_run *run, const test_set *trees, tree_sampler *sampler);

phylonn_status trial_run(study_run *run, const test_set *trees, trial_method method, trial *out);

/* The trees whose nodes number from `least_nodes` to `most_nodes`, and, unless `ranges` is NULL,
 * whose parameters all lie within those, or with `is_outside` do not. */
typedef struct tree_subset {
    const char *name;
    double least_nodes, most_nodes;
    const char *ranges;
    bool is_outside;
} tree_subset;

/* For each quantity: `mae`, `median_error` and `median_percent`. */
phylonn_status add_errors(study_run *run, const trial *done, const tree_subset *group);

#endif
