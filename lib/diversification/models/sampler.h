/* Draws parameters from a prior, and a tree from them, until one is kept. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_SAMPLER_H
#define PHYLONN_DIVERSIFICATION_MODELS_SAMPLER_H

#include "diversification/models/model.h"

typedef struct tree_sampler {
    const phylonn_model *model;
    prior_definition prior; /* fixed parameters are a prior with fixed axes and no bounds */
    representative keep;
    double sampling;       /* 0: as the prior says */
    int64_t given_species; /* if not 0, a simulator that can gives just so many */
    uint64_t seed;
    random_purpose purpose;
    bool wants_tree;
    const char *prior_name; /* "custom" unless it is one of ours, unchanged */
} tree_sampler;

/* Set everything but the purpose and `wants_tree`, from checked options. */
phylonn_status sampler_configure(phylonn_context *ctx, const phylonn_model *model,
                                 const phylonn_simulate_options *options, tree_sampler *sampler);

/* For pipeline_run(): the jobs that may run at once, of `jobs` in all. */
static inline int64_t sampler_jobs_at_once(const tree_sampler *sampler, int64_t jobs)
{
    return sampler->model->needs_calling_thread ? 1 : jobs;
}

/* Leave tree `index` in `run`, and its point of the prior's unit cube in `unit`. */
phylonn_status sampler_draw(phylonn_context *ctx, const tree_sampler *sampler, int64_t index,
                            simulation *run, double unit[MAX_PARAMETERS]);

/* The same from wherever the run's random stream stands. */
phylonn_status sampler_continue(phylonn_context *ctx, const tree_sampler *sampler, simulation *run,
                                double unit[MAX_PARAMETERS]);

#endif
