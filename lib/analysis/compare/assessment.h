/* What all the members of a group together say about the models. `compare` writes it as rows, and
 * `report` as a page. */
#ifndef PHYLONN_ANALYSIS_COMPARE_ASSESSMENT_H
#define PHYLONN_ANALYSIS_COMPARE_ASSESSMENT_H

#include "analysis/compare/evidence.h"
#include "analysis/estimate/verdict.h"

/* The measures that come from a likelihood. Over a sample, each is the median of the checked
 * members. */
enum { LOG_MARGINAL, LOGLIK, AIC, MEASURE_COUNT };

/* The sources of a member's probabilities: the classifier, the classifier among only the models
 * that have a marginal likelihood, and those likelihoods themselves. */
enum { BY_NETWORK, BY_NETWORK_IF_EXACT, BY_LIKELIHOOD, SOURCE_COUNT };

/* What the members so far have said about one model. */
typedef struct model_tally {
    double probability[SOURCE_COUNT]; /* Sums, which are NaN once a member lacks its term. */
    double measures[MEASURE_COUNT][MOST_CHECKED_MEMBERS];
    row_status refusal_status;
    char refusal[MESSAGE_SIZE];   /* Why there is no likelihood. */
    char unchecked[MESSAGE_SIZE]; /* Why there is no check of timing. */
} model_tally;

typedef struct model_assessment {
    const model_plan *plan;
    double probability; /* The mean over the members. */
    double measures[MEASURE_COUNT];
    const model_checks *checks;
    row_status status;
    text_buffer note;
    /* These three are set only if the plan wants posteriors. */
    pooled_posterior pool;
    double *predicted; /* CURVE_AGES ages of each replicate, in the trees' own unit. */
    int64_t replicates;
    model_tally tally;
} model_assessment;

typedef struct assessment {
    const comparison_plan *plan;
    const tree_group *group;
    estimate_method method;
    model_assessment *models;
    int64_t count;
    int64_t best;        /* The most probable model, or -1 if none has a probability. */
    text_buffer remarks; /* The remarks on the models together. */
    shape_check shift;   /* That of the group's own tree. It has tips only if it is rejected. */
    text_buffer shift_names;
    group_answer answer; /* It has the verdict. */
    /* The tally of the members so far. */
    int64_t weighed[SOURCE_COUNT];
    check_tally checks;
    char declined[MESSAGE_SIZE]; /* Why the classifier first declined a member. */
} assessment;

/* Returns whether the checks reject some model, and pass none. A model that mimics missing splits
 * does not count as passing, because it can do so for the wrong reason. */
bool is_every_model_rejected(const assessment *whole);

/* Prepares a zeroed assessment for the models of a plan. Release it even if this fails. */
phylonn_status assessment_open(phylonn_context *ctx, const comparison_plan *plan,
                               assessment *whole);
void assessment_release(assessment *whole);

/* Adds a member's evidence. Members must come in order: the first starts a new assessment, and the
 * last completes it. */
phylonn_status assessment_add(phylonn_context *ctx, const tree_group_member *member,
                              const member_evidence *evidence, assessment *whole);

#endif
