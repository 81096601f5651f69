/* Draws parameters from a prior, and a tree from the parameters, until the prior accepts a tree. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_SAMPLER_H
#define PHYLONN_DIVERSIFICATION_MODELS_SAMPLER_H

#include "diversification/models/simulation.h"

/* What to simulate. Threads can share it. */
typedef struct tree_sampler {
    const phylonn_model *model;
    /* Fixed parameters are a prior with fixed axes and no bounds on size. */
    prior_definition prior;
    representative keep;
    double sampling; /* The share of the species in each tree, or 0 to draw it from the prior. */
    int64_t given_species; /* If not 0, the number of species, for simulators that can fix it. */
    uint64_t seed;
    random_purpose purpose;
    bool wants_tree;        /* The topology is needed, and not only the branching times. */
    const char *prior_name; /* The name of an unchanged built-in prior, and otherwise "custom". */
} tree_sampler;

/* Sets every field except `purpose` and `wants_tree`, from checked options. */
phylonn_status sampler_configure(phylonn_context *ctx, const phylonn_model *model,
                                 const phylonn_simulate_options *options, tree_sampler *sampler);

/* Returns how many of `jobs` a pipeline may run at once. */
static inline int64_t sampler_jobs_at_once(const tree_sampler *sampler, int64_t jobs)
{
    return sampler->model->needs_calling_thread ? 1 : jobs;
}

/* Simulates tree `index` into `run`, and sets `unit` to its point of the prior's unit cube. */
phylonn_status sampler_draw(phylonn_context *ctx, const tree_sampler *sampler, int64_t index,
                            simulation *run, double unit[MAX_PARAMETERS]);

/* Does the same, but goes on with the random stream that `run` already has. */
phylonn_status sampler_continue(phylonn_context *ctx, const tree_sampler *sampler, simulation *run,
                                double unit[MAX_PARAMETERS]);

#endif
