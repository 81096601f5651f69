/* The answer for one group: the models that are shown, and how each of them stands. This is where
 * the checks and the probabilities change the statuses of estimates. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_ANSWER_H
#define PHYLONN_ANALYSIS_ESTIMATE_ANSWER_H

#include "analysis/estimate/checks.h"

typedef struct model_standing {
    const model_plan *plan;
    const model_checks *checks;
    double probability; /* NaN if it is unknown. */
    fit_result *fit;    /* NULL if no rates were estimated. */
    /* STATUS_INADEQUATE or STATUS_CONFOUNDED with its reason, and otherwise STATUS_OK. */
    status_note objection;
} model_standing;

/* Zero it before use. */
typedef struct group_answer {
    const estimate_plan *plan;
    const tree_group *group;
    const clade_checks *checks;
    model_standing *models;
    int64_t count;
    /* write_verdict() fills the rest. */
    text_buffer verdict;
    int64_t findings_length; /* The bytes of the verdict before any advice to run `shifts`. */
    /* The model that the verdict recommends, or else the most probable one that it objects to. */
    const model_standing *leading;
} group_answer;

void answer_release(group_answer *answer);

/* Starts an answer that has no models. */
phylonn_status answer_begin(phylonn_context *ctx, const estimate_plan *plan,
                            const tree_group *group, const clade_checks *checks,
                            group_answer *answer);

/* Returns the classifier's probability of model `index`. A model that mimics missing splits is
 * among the alternatives only if the plan has it. */
double model_probability(const estimate_plan *plan, const clade_checks *checks, int64_t index);

/* Returns whether the plan has an optional model, and it is worth showing for this clade. */
bool wants_optional_model(const estimate_plan *plan, const clade_checks *checks);

/* Adds the plan's model `index`, with a fit that may be NULL. */
void answer_add(group_answer *answer, int64_t index, double probability, fit_result *fit);

/* Finds the objection to each model, and changes the statuses of its fit to match. */
void answer_judge(group_answer *answer);

#endif
