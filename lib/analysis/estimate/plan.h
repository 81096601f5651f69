/* The options of `estimate`, checked, and the models that they ask for. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_PLAN_H
#define PHYLONN_ANALYSIS_ESTIMATE_PLAN_H

#include "analysis/tree_group.h"
#include "diversification/methods/method.h"
#include "diversification/methods/network/estimator.h"

/* The name and the functions of each estimate_method. METHOD_AUTO has no functions of its own. */
extern const char *const method_names[];
extern const fit_method *const fit_methods[];

/* What is to be fitted, and how. A copy shares the models and the species, so it can vary the
 * options, and is not released. */
typedef struct estimate_plan {
    phylonn_estimate_options options;
    estimate_method method; /* It is exact in place of auto if an option rules the networks out. */
    optimizer optimizer;
    likelihood_form form;
    model_plan *models;
    int64_t count;
    species_source species;
} estimate_plan;

/* Checks the options, and fills a plan that is all 0. Release the plan even if this fails. If
 * `species_by_order` is set, the rows of a species table without keys stand for the trees in turn.
 */
phylonn_status plan_estimate(phylonn_context *ctx, const phylonn_estimate_options *given,
                             bool species_by_order, estimate_plan *plan);
void estimate_plan_release(estimate_plan *plan);

/* Returns how the driver should group and prepare the trees for this plan. */
group_rules plan_group_rules(estimate_plan *plan);

/* Returns whether one result covers several trees, or several counts of species. */
static inline bool plan_pools(const estimate_plan *plan)
{
    return plan->options.pool || plan->options.species_most;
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
                         .is_one_of_several = plan->count > 1};
}

#endif
