#include "analysis/estimate/plan.h"

#include "core/options.h"
#include "diversification/methods/posterior/exact.h"

#include <string.h>

const char *const method_names[] = {"auto", "nn", "exact", "mle", NULL};

static const phylonn_estimate_options defaults = {
    .level = 0.95, .tolerance = DEFAULT_TOLERANCE, .budget = DEFAULT_BUDGET};

void phylonn_estimate_options_init(phylonn_estimate_options *options, size_t size)
{
    options_init(options, size, &defaults, sizeof defaults);
}

phylonn_status estimate_options_import(phylonn_context *ctx, const phylonn_estimate_options *given,
                                       phylonn_estimate_options *own)
{
    return options_import(ctx, own, given, &defaults, sizeof defaults);
}

/* An option that the method would ignore is an error, so that nobody believes it was obeyed. */
static phylonn_status settle_method(phylonn_context *ctx, estimate_plan *plan, bool is_variant)
{
    enum { NETWORK = 1 << METHOD_AUTO | 1 << METHOD_NN };
    enum { EXACT = 1 << METHOD_EXACT, MLE = 1 << METHOD_MLE };
    const phylonn_estimate_options *o = &plan->options;
    const struct {
        const char *option;
        bool is_given;
        int methods;
    } uses[] = {
        {"an initial point", o->initial != NULL, MLE},
        {"an optimizer", o->optimizer != NULL, MLE},
        {"leaving out intervals", o->no_intervals != 0, MLE},
        {"a range", o->ranges != NULL, EXACT},
        {"asking for samples", o->samples || o->samples_sink, EXACT},
        {"a fixed parameter", o->fix != NULL, EXACT | MLE},
        {"another dependence", is_variant, EXACT | MLE},
        {"another condition", plan->form.condition != GIVEN_SURVIVAL, EXACT | MLE},
        {"starting at the stem", plan->form.from_stem, EXACT | MLE},
        {"a prior", o->prior != NULL, NETWORK | EXACT},
    };
    for (int64_t i = 0; i < COUNT_OF(uses); i++) {
        if (!uses[i].is_given || uses[i].methods >> plan->method & 1) continue;
        if (plan->method != METHOD_AUTO || uses[i].methods == MLE)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s needs the method %s", uses[i].option,
                            uses[i].methods == MLE     ? "mle"
                            : uses[i].methods == EXACT ? "exact"
                            : uses[i].methods & MLE    ? "exact or mle"
                                                       : "auto, nn or exact");
        plan->method = METHOD_EXACT;
    }
    return PHYLONN_OK;
}

/* A prior that was measured from trees is only a pair of bounds. */
static bool is_stated(const model_definition *model, const prior_definition *prior)
{
    for (int i = 0; i < model->parameter_count; i++)
        if (axis_is_measured(&prior->axes[i])) return false;
    return prior->tree == TREE_EXTANT;
}

static phylonn_status add_analysis(phylonn_context *ctx, estimate_plan *plan,
                                   const phylonn_estimator *network)
{
    for (int64_t i = 0; i < plan->count; i++)
        if (plan->analyses[i].network == network) return PHYLONN_OK;
    const model_definition *model = network->head.model.definition;
    if (model->is_mixture)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "mixed is the classifier of models, and estimates no rates; use compare");
    bool has_posterior = has_exact_posterior(model) && is_stated(model, &network->head.prior);
    analysis *one = &plan->analyses[plan->count++];
    *one = (analysis){network->head.model, &network->head.prior, network, has_posterior,
                      network->ages.count ? network->ages.spans[0].lower : 0};
    if (!plan->options.dependence || !model->variants) return PHYLONN_OK;
    return model_find(ctx, model->name, plan->options.dependence, &one->model);
}

static phylonn_status use_own_network(phylonn_context *ctx, estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    const char *keys[] = {"model", "prior", "architecture", "dependence"};
    const char *asked[] = {o->model, o->prior, o->architecture, o->dependence};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const char *own = metadata_text(o->network->metadata, keys[i]);
        if (asked[i] && own && !same_word(asked[i], own))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the network's %s is %s, not %.100s",
                            keys[i], own, asked[i]);
    }
    return add_analysis(ctx, plan, o->network);
}

static phylonn_status use_bundled_networks(phylonn_context *ctx, estimate_plan *plan)
{
    for (const char *list = plan->options.model ? plan->options.model : "bd,ddd"; list;) {
        char name[LIST_ITEM_SIZE];
        list = options_next_item(list, name);
        const phylonn_estimator *estimator;
        RETURN_IF_FAILED(estimator_cached(ctx, name, plan->options.prior,
                                          plan->options.architecture, &estimator));
        RETURN_IF_FAILED(add_analysis(ctx, plan, estimator));
    }
    return PHYLONN_OK;
}

/* Make the user's ranges mean the same rates at `age` as they did in training. */
static void keep_time_unit(const analysis *one, double age, prior_definition *prior)
{
    const model_definition *model = one->model.definition;
    for (int i = 0; i < model->parameter_count; i++) {
        if (!axis_has_time_unit(model, one->prior, i)) continue;
        const double factor = unit_factor(model->quantities[i].kind, one->ranges_age / age);
        prior->axes[i].low *= factor;
        prior->axes[i].high *= factor;
    }
}

phylonn_status plan_prior(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                          double age, prior_definition *prior)
{
    int fixed;
    *prior = *one->prior;
    if (one->ranges_age > 0) keep_time_unit(one, age, prior);
    RETURN_IF_FAILED(prior_customise(ctx, &one->model, plan->options.fix, plan->options.ranges, age,
                                     prior, &fixed));
    return posterior_require_free_axis(ctx, one->model.definition, prior);
}

phylonn_status plan_fit(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                        double age, prior_axis *fixed, double *initial)
{
    const model_definition *model = one->model.definition;
    if (plan->options.initial) {
        RETURN_IF_FAILED(fixed_parse(ctx, &one->model, plan->options.fix, 1, fixed));
        RETURN_IF_FAILED(point_parse(ctx, &one->model, plan->options.initial, fixed, initial));
        for (int i = 0; i < model->parameter_count; i++)
            initial[i] /= unit_factor(model->quantities[i].kind, age);
    }
    return fixed_parse(ctx, &one->model, plan->options.fix, age, fixed);
}

/* What can be known to be wrong before any tree is read. */
static phylonn_status check_analysis(phylonn_context *ctx, const estimate_plan *plan,
                                     const analysis *one)
{
    const model_definition *model = one->model.definition;
    prior_definition prior;
    double initial[MAX_FITTED];
    if (plan->method < METHOD_EXACT) return PHYLONN_OK;
    if (!model->log_likelihood || one->prior->tree == TREE_COMPLETE)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "this network's model has no likelihood, so only the method nn serves");
    if (plan->method == METHOD_EXACT && !one->falls_back)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%s has no exact posterior%s; use the method mle", model->name,
                        has_exact_posterior(model) ? " under this network's prior" : "");
    phylonn_status status = plan->method == METHOD_MLE
                                ? plan_fit(ctx, plan, one, 1, prior.axes, initial)
                                : plan_prior(ctx, plan, one, 1, &prior);
    if (status != PHYLONN_OK && plan->count > 1)
        ctx_set_message(ctx, "under %s, %s; name the model that is meant", model->name,
                        ctx->message);
    return status;
}

static phylonn_status read_choices(phylonn_context *ctx, estimate_plan *plan)
{
    static const char *const optimizers[] = {"bobyqa", "simplex", "subplex", "evolutionary", NULL};
    const phylonn_estimate_options *o = &plan->options;
    int method, search;
    RETURN_IF_FAILED(options_choose(ctx, "method", o->method, method_names, &method));
    RETURN_IF_FAILED(options_choose(ctx, "optimizer", o->optimizer, optimizers, &search));
    plan->method = (estimate_method)method;
    plan->optimizer = (optimizer)search;
    RETURN_IF_FAILED(options_require_between(ctx, "level", o->level, 0.01, 0.999));
    RETURN_IF_FAILED(options_require_between(ctx, "budget", o->budget, 0.001, MOST_BUDGET));
    RETURN_IF_FAILED(options_require_between(ctx, "tolerance", o->tolerance, 0, 0.5));
    if (o->samples)
        RETURN_IF_FAILED(
            options_require_between(ctx, "samples", (double)o->samples, 1, MOST_SAMPLES));
    return likelihood_form_choose(ctx, o->condition, o->start, o->density, &plan->form);
}

static phylonn_status check_pooling(phylonn_context *ctx, const estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    if (o->species_most && !(o->species > 0 && o->species <= o->species_most))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a range of species runs from a count to a larger one");
    if (!plan_pools(plan)) return PHYLONN_OK;
    if (o->samples_sink)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "samples are drawn for each tree and one count of species; take them "
                        "without pooling");
    bool has_posteriors = plan->method != METHOD_MLE;
    for (const analysis *one = plan->analyses; one < plan->analyses + plan->count; one++)
        has_posteriors &= plan->method == METHOD_EXACT || one->network->design.has_posterior;
    if (has_posteriors) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "pooling trees or a range of species needs a posterior, which maximum "
                    "likelihood and a point head lack");
}

phylonn_status plan_estimate(phylonn_context *ctx, const phylonn_estimate_options *given,
                             bool species_by_order, estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    RETURN_IF_FAILED(estimate_options_import(ctx, given, &plan->options));
    RETURN_IF_FAILED(read_choices(ctx, plan));
    RETURN_IF_FAILED(o->network ? use_own_network(ctx, plan) : use_bundled_networks(ctx, plan));
    bool has_variants = false, is_variant = false;
    for (analysis *one = plan->analyses; one < plan->analyses + plan->count; one++) {
        has_variants |= one->model.definition->variants != NULL;
        if (one->model.variant == one->network->head.model.variant) continue;
        one->network = NULL;
        is_variant = true;
    }
    if (o->dependence && !has_variants)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "only ddd has a choice of dependence");
    RETURN_IF_FAILED(settle_method(ctx, plan, is_variant));
    for (analysis *one = plan->analyses; one < plan->analyses + plan->count; one++) {
        RETURN_IF_FAILED(check_analysis(ctx, plan, one));
        if (plan->method == METHOD_EXACT && (o->fix || o->ranges)) one->network = NULL;
    }
    RETURN_IF_FAILED(check_pooling(ctx, plan));
    return species_source_open(ctx, o->species_most ? o->species_most : o->species, o->sampling,
                               o->species_table, species_by_order, &plan->species);
}
