/* The checks of fit, as every analysis makes them. The check of timing asks whether a model can
 * give the ages of the tree's splits. The check of shape asks whether all lineages are alike.
 *
 * Both take microseconds for a clade that the classifier knows, since their null distributions are
 * bundled. For any other clade, the timing is checked by simulation. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_CHECKS_H
#define PHYLONN_ANALYSIS_ESTIMATE_CHECKS_H

#include "analysis/estimate/fit_workspace.h"
#include "diversification/checks/timing.h"

/* A tree with fewer tips has too few splits to reject anything. */
enum { LEAST_CHECKED_TIPS = 5 };

/* A note on a misfit of timing is this, followed by its cause. */
#define TIMING_MISFIT "the timing of the splits does not fit this model: "

/* What the checks say of one model. A p-value is NaN if its check was not made. */
typedef struct model_checks {
    double timing_p, shape_p;
    char timing_note[160]; /* It is empty unless the timing is rejected. */
} model_checks;

static inline bool is_rejected(const model_checks *checks)
{
    return checks->timing_p <= REJECTED_AT || checks->shape_p <= REJECTED_AT;
}

/* What the checks say of one clade. Zero it before use, and release it with mem_free(models). */
typedef struct clade_checks {
    classification classes;
    shape_check shape;    /* The scan, against lineages that are all alike. */
    model_checks *models; /* There is one for each model of the plan. */
} clade_checks;

/* Marks everything as not checked. */
phylonn_status checks_clear(phylonn_context *ctx, const estimate_plan *plan, clade_checks *checks);

void serialize_checks(serializer *bytes, const estimate_plan *plan, clade_checks *checks);

/* Runs the classifier on up to INFERENCE_BATCH clades. */
phylonn_status checks_begin_batch(phylonn_context *ctx, const estimate_plan *plan,
                                  const clade_data *clades, int64_t count, fit_workspace *fits);

/* Clears `checks`, and reads the classification of the clade at `place` in that batch. */
phylonn_status classify_in_batch(phylonn_context *ctx, const estimate_plan *plan, int64_t place,
                                 const fit_workspace *fits, clade_checks *checks);

/* Returns why the classifier declined the clade at `place`, or "" if it did not. */
const char *classifier_refusal(const fit_workspace *fits, int64_t place);

/* Returns whether the plan checks this clade at all. */
static inline bool is_checkable(const estimate_plan *plan, const clade_data *clade)
{
    return plan->checks.classifier && plan->checks.replicates && clade->tree &&
           clade->dated->tips >= LEAST_CHECKED_TIPS;
}

/* Checks the shape of a clade that has been classified. */
phylonn_status check_shape(phylonn_context *ctx, const estimate_plan *plan, const clade_data *clade,
                           fit_workspace *fits, clade_checks *checks);

/* Finds the guess of the model's `check_network`, or NULL if the classifier cannot check this model
 * on this clade. It reuses the model's own guess at `place` in the batch, unless that is -1. */
phylonn_status find_checking_guess(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const clade_data *clade, int64_t place, fit_workspace *fits,
                                   const clade_checks *checks, const network_guess **guess);

/* Checks model `index` by the classifier, after check_shape(). `guess` is the one found above. */
phylonn_status check_by_classifier(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const clade_data *clade, const network_guess *guess,
                                   fit_workspace *fits, clade_checks *checks);

/* Simulates trees from the model's fit, and leaves their curves in `simulated`. Their p-values are
 * taken if the classifier gave none, or if they speak against a model that the user restricted. */
phylonn_status check_by_simulation(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const tree_group_member *member, const fit_result *fit,
                                   fit_workspace *fits, timing_check *simulated,
                                   clade_checks *checks);

/* Checks a model that has been fitted to the clade at `place`, in whichever way applies. */
phylonn_status check_model(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                           const tree_group_member *member, int64_t place, const fit_result *fit,
                           fit_workspace *fits, clade_checks *checks);

#endif
