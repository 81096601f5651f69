/* The options of `estimate`, checked, and what they ask for under each model. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_PLAN_H
#define PHYLONN_ANALYSIS_ESTIMATE_PLAN_H

#include "diversification/methods/mle/surface.h"
#include "diversification/methods/network/estimator.h"
#include "diversification/species.h"

enum { MAX_ANALYSES = MODEL_COUNT };

typedef enum estimate_method { METHOD_AUTO, METHOD_NN, METHOD_EXACT, METHOD_MLE } estimate_method;

extern const char *const method_names[];

typedef struct analysis {
    phylonn_model model;
    const prior_definition *prior; /* before the options change it */
    /* It answers under auto and nn, and otherwise suggests where to look. NULL if none fits. */
    const phylonn_estimator *network;
    bool falls_back;   /* under auto, to the exact posterior */
    double ranges_age; /* if not 0, the user gave ranges in a unit of time, for this crown age */
} analysis;

typedef struct estimate_plan {
    phylonn_estimate_options options;
    estimate_method method; /* exact in place of auto, where an option rules the networks out */
    optimizer optimizer;
    likelihood_form form;
    analysis analyses[MAX_ANALYSES];
    int64_t count;
    species_source species;
} estimate_plan;

static inline bool plan_pools(const estimate_plan *plan)
{
    return plan->options.pool || plan->options.species_most;
}

/* The caller's options, which may be NULL or older, completed with the defaults. */
phylonn_status estimate_options_import(phylonn_context *ctx, const phylonn_estimate_options *given,
                                       phylonn_estimate_options *own);

/* Start from {0}, and release `species` whatever this returns. */
phylonn_status plan_estimate(phylonn_context *ctx, const phylonn_estimate_options *given,
                             bool species_by_order, estimate_plan *plan);

/* The analysis's prior with the options' ranges and fixed values, for a tree of this age. */
phylonn_status plan_prior(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                          double age, prior_definition *prior);

/* For maximum likelihood: the fixed values, and unless there is none the start, likewise. */
phylonn_status plan_fit(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                        double age, prior_axis *fixed, double *initial);

#endif
