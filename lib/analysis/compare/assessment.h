/* What all the members of a group together say about the models. `compare` writes it as rows, and
 * `report` as a page. */
#ifndef PHYLONN_ANALYSIS_COMPARE_ASSESSMENT_H
#define PHYLONN_ANALYSIS_COMPARE_ASSESSMENT_H

#include "analysis/compare/evidence.h"

#define REJECTED_AT 0.05     /* A p-value up to this rejects a model. */
#define DISTINGUISHED_AT 0.9 /* A probability from this on sets a model apart from the rest. */

/* The measures of a model's fit. Over a sample, each is the median of the checked members. */
enum { TIMING_P, SHAPE_P, LOG_MARGINAL, LOGLIK, AIC, MEASURE_COUNT };

/* The sources of a member's probabilities: the classifier, the classifier among only the models
 * that have a marginal likelihood, and those likelihoods themselves. */
enum { BY_NETWORK, BY_NETWORK_IF_EXACT, BY_LIKELIHOOD, SOURCE_COUNT };

/* What the members so far have said about one model. */
typedef struct model_tally {
    double probability[SOURCE_COUNT]; /* Sums, which are NaN once a member lacks its term. */
    double measures[MEASURE_COUNT][MOST_CHECKED_MEMBERS];
    int causes[MOST_CHECKED_MEMBERS]; /* How each member's timing departs most. */
    row_status refusal_status;
    char refusal[MESSAGE_SIZE];   /* Why there is no likelihood. */
    char unchecked[MESSAGE_SIZE]; /* Why there is no check of timing. */
} model_tally;

typedef struct model_assessment {
    const model_plan *plan;
    double probability; /* The mean over the members. */
    double measures[MEASURE_COUNT];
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
    /* The tally of the members so far. */
    int64_t weighed[SOURCE_COUNT], checked;
    double shape_p[MOST_CHECKED_MEMBERS];
    char declined[MESSAGE_SIZE]; /* Why the classifier first declined a member. */
} assessment;

/* Prepares a zeroed assessment for the models of a plan. Release it even if this fails. */
phylonn_status assessment_open(phylonn_context *ctx, const comparison_plan *plan,
                               assessment *whole);
void assessment_release(assessment *whole);

/* Adds a member's evidence. Members must come in order: the first starts a new assessment, and the
 * last completes it. */
phylonn_status assessment_add(phylonn_context *ctx, const tree_group_member *member,
                              const member_evidence *evidence, assessment *whole);

#endif
