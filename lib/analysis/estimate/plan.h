/* The options of `estimate`, checked, and the models that they ask for. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_PLAN_H
#define PHYLONN_ANALYSIS_ESTIMATE_PLAN_H

#include "analysis/tree_group.h"
#include "diversification/checks/nulls.h"
#include "diversification/methods/network/estimator.h"

/* The name and the functions of each estimate_method. METHOD_AUTO has no functions of its own. */
extern const char *const method_names[];
extern const fit_method *const fit_methods[];

/* The longest name of a unit of time. It has to fit along the axis of a small figure. */
enum { MAX_UNIT_CHARACTERS = 24 };

/* Checks the name of a unit of time, which may be NULL. It sets a blank one to NULL. */
phylonn_status check_unit(phylonn_context *ctx, const char **unit);

/* What the checks of fit need. It is all 0 in a plan that has no checks. */
typedef struct check_plan {
    const phylonn_estimator *classifier;
    const check_nulls *nulls;
    int64_t
        replicates; /* The trees of a check by simulation. With 0, clades are only classified. */
    uint64_t seed;
} check_plan;

/* What is to be fitted, and how. A copy shares the models and the species, so it can vary the
 * options, and is not released. */
typedef struct estimate_plan {
    phylonn_estimate_options options;
    estimate_method method; /* It is exact in place of auto if an option rules the networks out. */
    optimizer optimizer;
    likelihood_form form;
    model_plan *models;
    int64_t count;
    /* The first model is a slowdown, which is shown only if it does better than the second. */
    bool has_optional_model;
    recent_setting recent; /* It is RECENT_AUTO if that is so for any of the models. */
    check_plan checks;
    species_source species;
    const tree_selection *selection; /* That of the trees' reader, for a verdict to repeat. */
} estimate_plan;

/* What an analysis wants of its plan, besides what the options say. */
typedef struct plan_purpose {
    bool checks_fit;
    bool compares_likelihoods; /* So they must all have the same setting of `recent`. */
    const check_nulls *nulls;  /* The nulls of those checks, or NULL for the bundled ones. */
    bool may_add_model;        /* The default models may be joined by an optional one. */
    bool is_plain; /* Trees are taken as flawless, unless the user's own network says not. */
    bool species_by_order; /* The rows of a species table without keys stand for the trees in turn.
                            */
} plan_purpose;

/* Checks the options, and fills a plan that is all 0. Release the plan even if this fails. */
phylonn_status plan_estimate(phylonn_context *ctx, const phylonn_estimate_options *given,
                             plan_purpose purpose, estimate_plan *plan);
void estimate_plan_release(estimate_plan *plan);

/* Returns whether the plan has a model whose exact posterior cannot allow for distortions. */
bool has_plain_likelihood(const estimate_plan *plan);

/* Returns how the driver should group and prepare the trees for this plan. */
group_rules plan_group_rules(estimate_plan *plan);

/* Returns whether one result covers several trees, or several counts of species. */
static inline bool plan_pools(const estimate_plan *plan)
{
    return plan->options.pool || plan->options.species_most;
}

/* Returns whether the user has fixed a parameter, or given it a range. */
static inline bool is_restricted(const estimate_plan *plan)
{
    return plan->options.fix || plan->options.ranges;
}

/* Returns the method to try first for model `index`. Under auto, that is a network if it has one.
 */
static inline estimate_method first_method(const estimate_plan *plan, int64_t index)
{
    if (plan->method != METHOD_AUTO) return plan->method;
    return plan->models[index].network ? METHOD_NN : METHOD_EXACT;
}

/* Returns the request to fit model `index`, as yet without a clade. */
static inline fit_request plan_request(const estimate_plan *plan, int64_t index)
{
    return (fit_request){.options = &plan->options,
                         .form = plan->form,
                         .optimizer = plan->optimizer,
                         .plan = &plan->models[index],
                         .recent =
                             plan->recent == RECENT_AUTO ? plan->models[index].recent : RECENT_NONE,
                         .is_one_of_several = plan->count > 1};
}

#endif
