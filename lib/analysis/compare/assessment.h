/* What all the cases of a subject say of the models: the matter of `compare` and of `report`. */
#ifndef PHYLONN_ANALYSIS_COMPARE_ASSESSMENT_H
#define PHYLONN_ANALYSIS_COMPARE_ASSESSMENT_H

#include "analysis/compare/evidence.h"

#define REJECTED_AT 0.05
#define DISTINGUISHED_AT 0.9

/* Over a sample, the probability is a mean and the other figures are medians. */
enum { TIMING_P, SHAPE_P, LOG_MARGINAL, LOGLIK, AIC, CASE_FIGURES };

typedef struct model_assessment {
    const model_plan *of;
    double probability, figures[CASE_FIGURES];
    row_status status;
    text_buffer note;
    /* If the plan wants posteriors. */
    pooled_posterior pool;
    double *predicted; /* CURVE_AGES ages of each replicate, in the trees' own unit */
    int64_t replicates;
} model_assessment;

typedef struct assessment {
    const comparison_plan *plan;
    const subject *of;
    estimate_method method;
    model_assessment models[MAX_ANALYSES];
    int64_t count;
    int64_t best;        /* -1 if no model has a probability */
    text_buffer remarks; /* on the models together */
    shape_check shift;   /* of the subject's own tree; no tips unless the shape is rejected */
    text_buffer shift_names;
} assessment;

typedef phylonn_status (*assessment_sink)(phylonn_context *ctx, void *user, const assessment *one);

phylonn_status assess_subjects(phylonn_context *ctx, phylonn_reader *reader,
                               const comparison_plan *plan, pooling_rule rule, assessment_sink sink,
                               void *user);

/* Pass its rows of `compare` to `sink`; with NULL for `one`, no rows. */
phylonn_status emit_comparison(phylonn_context *ctx, const assessment *one, phylonn_table_sink sink,
                               void *user);

#endif
