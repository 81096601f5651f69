/* All that one case says of the models: their odds, their fits, and the checks. */
#ifndef PHYLONN_ANALYSIS_COMPARE_EVIDENCE_H
#define PHYLONN_ANALYSIS_COMPARE_EVIDENCE_H

#include "analysis/compare/timing.h"

enum { MOST_CHECKED_CASES = 15 };

typedef struct comparison_plan {
    phylonn_compare_options options;
    estimate_plan estimates;
    const phylonn_estimator *classifier;
    bool wants_posteriors; /* of every case, and not only for the checks */
} comparison_plan;

/* Start from {0}, and release `estimates.species` whatever this returns. */
phylonn_status plan_comparison(phylonn_context *ctx, const phylonn_compare_options *given,
                               comparison_plan *plan);

/* Ranked trees cost little, so the check of shape has ten times those of timing. */
static inline int64_t shape_replicates(const phylonn_compare_options *options)
{
    return 10 * (options->replicates + 1) - 1;
}

/* Whatever was not computed is NaN. */
typedef struct model_evidence {
    double logit, log_marginal, loglik, aic;
    status_note refusal; /* of the likelihood, in `refusal_text` */
    text_buffer refusal_text;
    case_posterior posterior;
    timing_check timing;
} model_evidence;

/* The costly parts are done only for a few cases of a sample, the first among them. */
typedef struct case_evidence {
    bool is_checked, is_classified;
    text_buffer refusal; /* the classifier's */
    shape_check shape;
    model_evidence models[MAX_ANALYSES];
} case_evidence;

typedef struct evidence_scratch {
    fit_workspace worker;
    inference_scratch classifying;
    network_guess guess;
    timing_scratch timing;
} evidence_scratch;

/* Both start from {0}. */
void case_evidence_release(void *evidence);
void evidence_scratch_release(void *scratch);

phylonn_status gather_evidence(phylonn_context *ctx, const comparison_plan *plan, const one_case *c,
                               evidence_scratch *scratch, case_evidence *out);

#endif
