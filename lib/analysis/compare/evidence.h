/* What one member of a group says about the models: their odds, their fits, and the checks. */
#ifndef PHYLONN_ANALYSIS_COMPARE_EVIDENCE_H
#define PHYLONN_ANALYSIS_COMPARE_EVIDENCE_H

#include "analysis/driver.h"
#include "analysis/estimate/check_tally.h"
#include "analysis/estimate/mixture.h"

/* The options of `compare`, checked, with the models that they ask for. */
typedef struct comparison_plan {
    phylonn_compare_options options;
    estimate_plan estimates;
    recent_setting exact_recent; /* The setting that all the marginal likelihoods can share. */
    bool wants_posteriors; /* Every member gets posteriors, and not only those that are checked. */
} comparison_plan;

/* Returns whether any option about a trait is set. Only a report takes those. */
static inline bool names_trait(const phylonn_compare_options *options)
{
    return options->traits || options->trait || options->state_species || options->state_sampling;
}

/* Checks the options, and fills a zeroed plan. Release its `estimates` even if this fails. */
phylonn_status plan_comparison(phylonn_context *ctx, const phylonn_compare_options *given,
                               comparison_plan *plan);

/* What a member says about one model. Whatever was not computed is NaN. */
typedef struct model_evidence {
    double logit, log_marginal, loglik, aic;
    row_status refusal_status; /* STATUS_OK unless a likelihood method refused the member. */
    text_buffer refusal;
    member_posterior posterior;
    timing_check simulated;
} model_evidence;

/* What a member says about all the models. Zero it before use. */
typedef struct member_evidence {
    bool is_classified;  /* Its probabilities are the classifier's. */
    text_buffer refusal; /* Why the classifier declined the member. */
    clade_checks checks;
    double crown_age;
    model_evidence models[]; /* There is one for each model of the plan. */
} member_evidence;

/* These are the functions of a tree_analysis whose plan is a comparison_plan, whose scratch is a
 * fit_workspace, and whose result is a member_evidence. */

/* Finds the evidence of one member. */
phylonn_status find_evidence(phylonn_context *ctx, const void *shared, void *fits,
                             const tree_group_member *member, member_output *output);

/* Packs or unpacks evidence. The draws and curves are included only if the plan wants posteriors.
 */
void serialize_evidence(serializer *bytes, const void *shared, void *result);

void member_evidence_release(const void *shared, void *result);

#endif
