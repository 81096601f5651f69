/* Fitting the models of a plan to clades on one thread, by whichever method the plan says. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_FIT_WORKSPACE_H
#define PHYLONN_ANALYSIS_ESTIMATE_FIT_WORKSPACE_H

#include "analysis/estimate/plan.h"
#include "diversification/methods/network/inference.h"

/* One model's network at work, and what it made of each clade of the last batch. */
typedef struct network_workspace {
    inference_scratch scratch;
    network_guess guesses[INFERENCE_BATCH];
} network_workspace;

void network_workspace_release(network_workspace *network);

/* The memory of one model's fit. That fit stays valid while other models are fitted. */
typedef struct model_workspace {
    network_workspace network;
    fit_scratch scratch;
} model_workspace;

/* One thread's memory for fitting, which is empty when it is all 0. Every plan that it is given
 * must have the same models. */
typedef struct fit_workspace {
    model_workspace *models; /* One for each model of the plan. */
    int64_t model_count;
    lazy_block checks; /* The memory of checks.c. */
} fit_workspace;

/* Frees what a fit_workspace holds. */
void fit_workspace_release(void *space);

/* Runs the network of the plan's model `index`, if it has one, on up to INFERENCE_BATCH clades.
 * That is much faster than running it on one clade at a time. */
phylonn_status fit_begin_batch(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                               const clade_data *clades, int64_t count, fit_workspace *workspace);

/* Fits the plan's model `index` to the clade at `place` in that batch. A clade that cannot be
 * fitted gets a refusal in the result, and is no failure. */
phylonn_status fit_in_batch(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                            const clade_data *clade, int64_t place, fit_workspace *workspace,
                            fit_result *result);

/* Does both steps for a single clade. The result of any posterior then has its draws. */
phylonn_status fit_clade(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                         const clade_data *clade, fit_workspace *workspace, fit_result *result);

#endif
