/* What one member of a group says about the models: their odds, their fits, and the checks. */
#ifndef PHYLONN_ANALYSIS_COMPARE_EVIDENCE_H
#define PHYLONN_ANALYSIS_COMPARE_EVIDENCE_H

#include "analysis/compare/timing.h"
#include "analysis/driver.h"

/* The likelihoods and the checks are slow, so they are done for at most this many members. */
enum { MOST_CHECKED_MEMBERS = 15 };

/* The options of `compare`, checked, with the models and the classifier that they ask for. */
typedef struct comparison_plan {
    phylonn_compare_options options;
    estimate_plan estimates;
    const phylonn_estimator *classifier;
    bool wants_posteriors; /* Every member gets posteriors, and not only those that are checked. */
} comparison_plan;

/* Checks the options, and fills a zeroed plan. Release its `estimates` even if this fails. */
phylonn_status plan_comparison(phylonn_context *ctx, const phylonn_compare_options *given,
                               comparison_plan *plan);

/* Returns the number of replicates for the check of shape. Ranked trees cost little, so it has ten
 * times as many as the check of timing. */
static inline int64_t shape_replicates(const phylonn_compare_options *options)
{
    return 10 * (options->replicates + 1) - 1;
}

/* What a member says about one model. Whatever was not computed is NaN. */
typedef struct model_evidence {
    double logit, log_marginal, loglik, aic;
    row_status refusal_status; /* STATUS_OK unless a likelihood method refused the member. */
    text_buffer refusal;
    member_posterior posterior;
    timing_check timing;
} model_evidence;

/* What a member says about all the models. Zero it before use. */
typedef struct member_evidence {
    bool is_checked, is_classified;
    text_buffer refusal; /* Why the classifier declined the member. */
    shape_check shape;
    double crown_age;
    model_evidence models[]; /* There is one for each model of the plan. */
} member_evidence;

/* One thread's memory for finding evidence. Zero it before use. */
typedef struct evidence_scratch {
    fit_workspace fits;
    inference_scratch classifying;
    network_guess guess;
    timing_scratch timing;
} evidence_scratch;

/* These are the functions of a tree_analysis whose plan is a comparison_plan, whose scratch is an
 * evidence_scratch, and whose result is a member_evidence. */

/* Finds the evidence of one member. */
phylonn_status find_evidence(phylonn_context *ctx, const void *shared, void *space,
                             const tree_group_member *member, member_output *output);

/* Packs or unpacks evidence. The draws and curves are included only if the plan wants posteriors.
 */
void serialize_evidence(serializer *bytes, const void *shared, void *result);

void member_evidence_release(const void *shared, void *result);
void evidence_scratch_release(void *space);

#endif
