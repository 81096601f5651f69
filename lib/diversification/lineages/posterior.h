/* The posterior of a model whose lineages differ, by importance sampling of its likelihood. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_POSTERIOR_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_POSTERIOR_H

#include "diversification/lineages/batches.h"
#include "diversification/lineages/models.h"
#include "diversification/lineages/prior_changes.h"
#include "diversification/lineages/slowdown.h"

/* A model and its posterior for one tree. It is empty when it is all 0. */
typedef struct lineage_posterior {
    phylonn_model *model;
    prior_definition prior;
    state_problem problem;
    double log_marginal; /* In crown ages. */
    double effective;    /* The effective number of the draws that were weighed. */
    /* Equally likely draws, in the order of lambda. Any evenly spaced ones stand for all. */
    int64_t count;
    double *probits; /* For each draw, a number for each parameter that is not fixed. */
} lineage_posterior;

void posterior_release(lineage_posterior *posterior);

/* Sets up an empty posterior. It takes those changes that are about its model's parameters. */
phylonn_status posterior_open(phylonn_context *ctx, lineage_kind kind, int classes,
                              const state_tree *tree, root_rule root, prior_changes changes,
                              lineage_posterior *posterior);

/* Sets up an empty posterior of the form in slowdown.h. Its draws have no `state_rates`. */
phylonn_status posterior_open_slowdown(phylonn_context *ctx, const state_tree *tree,
                                       lineage_posterior *posterior);

static inline bool is_slowdown(const lineage_posterior *posterior)
{
    return posterior->model->type == &slowdown_model;
}

/* Samples until the draws are worth `effective` independent ones, and keeps `count`. `simpler` is
 * the posterior of a model that shares some parameters, from which this one starts, or NULL. */
phylonn_status posterior_sample(phylonn_context *ctx, batch_runner *runner,
                                const lineage_posterior *simpler, double effective, int64_t count,
                                lineage_posterior *posterior);

/* Give the parameters of a draw, and the rates that follow from them. */
void posterior_parameters(const lineage_posterior *posterior, int64_t draw, double *parameters);
void posterior_rates(const lineage_posterior *posterior, int64_t draw, state_rates *rates);

/* Returns draw `index` of `count` that are evenly spaced. */
static inline int64_t spaced_draw(const lineage_posterior *posterior, int64_t index, int64_t count)
{
    return (2 * index + 1) * posterior->count / (2 * count);
}

/* Gives the rates of `count` evenly spaced draws. */
void posterior_thin(const lineage_posterior *posterior, int64_t count, state_rates *points);

/* Returns the log marginal likelihood that the model would have under another prior on a trait's
 * effects, whose standard deviations are `share` of its own. That of the effects on speciation is a
 * normal times their sum of squares (Johnson and Rossell 2010), so it gives no weight to an effect
 * that is too small to matter. An effect whose prior the user changed keeps it. */
double marginal_for_test(const lineage_posterior *posterior, double share);

/* Returns the share of the posterior in the top twentieth of a rate's range. It is 0 for a
 * parameter that is fixed or is no rate. */
double posterior_edge_share(const lineage_posterior *posterior, int parameter);

#endif
