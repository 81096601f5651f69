#include "analysis/estimate/plan.h"

#include "diversification/models/mixture.h"

const char *const method_names[] = {"auto", "nn", "exact", "mle", NULL};
const fit_method *const fit_methods[] = {
    [METHOD_NN] = &network_method, [METHOD_EXACT] = &posterior_method, [METHOD_MLE] = &mle_method};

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
        {"the option initial", o->initial != NULL, MLE},
        {"the option optimizer", o->optimizer != NULL, MLE},
        {"leaving out intervals", o->no_intervals != 0, MLE},
        {"setting a parameter's range", o->ranges != NULL, EXACT},
        {"asking for samples", o->samples || o->samples_sink, EXACT},
        {"fixing a parameter", o->fix != NULL, EXACT | MLE},
        {"changing the option dependence", is_variant, EXACT | MLE},
        {"changing the option condition", plan->form.condition != GIVEN_SURVIVAL, EXACT | MLE},
        {"starting at the stem", plan->form.from_stem, EXACT | MLE},
        {"choosing a prior", o->prior != NULL, NETWORK | EXACT},
    };
    for (int64_t i = 0; i < COUNT_OF(uses); i++) {
        if (!uses[i].is_given || (uses[i].methods & (1 << plan->method))) continue;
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
static bool is_stated(const phylonn_model *model, const prior_definition *prior)
{
    for (int i = 0; i < model->parameter_count; i++)
        if (axis_is_measured(&prior->axes[i])) return false;
    return prior->tree == TREE_EXTANT;
}

/* Appends an empty entry for a model, which the plan then owns even if this fails. */
static phylonn_status add_model(phylonn_context *ctx, estimate_plan *plan, phylonn_model *model)
{
    RETURN_IF_FAILED(model_deliver(MEM_RESERVE(ctx, plan->models, plan->count + 1), &model));
    plan->models[plan->count++] = (model_plan){.model = model, .class_place = -1};
    if (!model->type->is_mixture) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the model mixed is the classifier, which chooses among models and estimates "
                    "no rates; use it through compare");
}

/* Takes the prior of the entry's network if it has one, and otherwise that of its model. */
static phylonn_status choose_prior(phylonn_context *ctx, const char *name, model_plan *entry)
{
    const phylonn_estimator *network = entry->network;
    int chosen = 0;
    if (!network) RETURN_IF_FAILED(model_find_prior(ctx, entry->model, name, &chosen));
    entry->prior = network ? &network->head.prior : &entry->model->type->priors[chosen];
    entry->has_exact_posterior =
        has_exact_posterior(entry->model) && is_stated(entry->model, entry->prior);
    if (network && network->ages.count) entry->ranges_age = network->ages.spans[0].lower;
    return PHYLONN_OK;
}

static phylonn_status use_own_network(phylonn_context *ctx, estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    const char *keys[] = {"model", "prior", "architecture", "dependence"};
    const char *asked[] = {o->model, o->prior, o->architecture, o->dependence};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const char *own = metadata_text(o->network->metadata, keys[i]);
        if (asked[i] && own && !same_word(asked[i], own))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "the network was trained with the %s %s, but you asked for %.100s; "
                            "leave that option out, or use another network",
                            keys[i], own, asked[i]);
    }
    RETURN_IF_FAILED(add_model(ctx, plan, model_share(o->network->head.model)));
    plan->models[0].network = o->network;
    return choose_prior(ctx, NULL, &plan->models[0]);
}

static bool has_model(const estimate_plan *plan, const char *name)
{
    for (int64_t i = 0; i < plan->count; i++)
        if (same_word(name, plan->models[i].model->name)) return true;
    return false;
}

/* Returns whether every option that was given would also suit a model that the user did not name.
 */
static bool suits_another_model(const phylonn_estimate_options *o)
{
    return !o->architecture && (!o->prior || same_word(o->prior, prior_names[PRIOR_WIDE])) &&
           !o->fix && !o->ranges && !o->initial && !o->dependence && !o->samples_sink;
}

static phylonn_status use_builtin_models(phylonn_context *ctx, bool may_add_model,
                                         estimate_plan *plan)
{
    const char *list = plan->options.model;
    plan->has_optional_model = !list && may_add_model && suits_another_model(&plan->options);
    if (!list) list = plan->has_optional_model ? "tdbd,bd,ddd" : "bd,ddd";
    while (list) {
        char name[LIST_ITEM_SIZE];
        list = options_next_item(list, name);
        if (has_model(plan, name)) continue;
        phylonn_model *model;
        RETURN_IF_FAILED(model_open_or_mix(ctx, name, NULL, &model));
        RETURN_IF_FAILED(add_model(ctx, plan, model));
    }
    return PHYLONN_OK;
}

bool has_plain_likelihood(const estimate_plan *plan)
{
    for (const model_plan *entry = plan->models; entry < plan->models + plan->count; entry++)
        if (has_exact_posterior(entry->model) && !entry->model->type->single_chances) return true;
    return false;
}

/* Returns what rules out RECENT_AUTO for all the models, or NULL. */
static const char *obstacle_to_auto(const estimate_plan *plan, plan_purpose purpose)
{
    const phylonn_estimate_options *o = &plan->options;
    if (plan->method == METHOD_MLE) return "maximum likelihood";
    if (plan->form.condition == GIVEN_SIZE) return "conditioning on the clade's size";
    if (o->network) return o->network->head.prior.recent == RECENT_AUTO ? NULL : "this network";
    if (purpose.is_plain) return "this analysis";
    if (purpose.compares_likelihoods && has_plain_likelihood(plan))
        return "an exact comparison of these models";
    if (o->prior && !same_word(o->prior, prior_names[PRIOR_WIDE])) return "this prior";
    return o->architecture && !same_word(o->architecture, "ltt") ? "this architecture" : NULL;
}

/* Gives each model its setting of `recent`. A model can allow for distortions through a network
 * that was trained on them, or through its exact posterior. */
static phylonn_status choose_recent(phylonn_context *ctx, plan_purpose purpose, estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    const char *obstacle = obstacle_to_auto(plan, purpose);
    recent_setting wanted;
    RETURN_IF_FAILED(recent_choose(ctx, o->recent, obstacle ? RECENT_NONE : RECENT_AUTO, &wanted));
    if (wanted == RECENT_NONE && o->network && !obstacle)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the network was trained with the option recent set to auto, so it cannot "
                        "be used with none");
    if (wanted == RECENT_NONE) return PHYLONN_OK;
    for (model_plan *entry = plan->models; !obstacle && entry < plan->models + plan->count;
         entry++) {
        const bool has_network = o->network || has_recent_network(entry->model->name);
        if (entry->model->type->single_chances || (has_network && plan->method != METHOD_EXACT))
            plan->recent = entry->recent = RECENT_AUTO;
    }
    if (plan->recent == RECENT_AUTO || !o->recent) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_ARGUMENT,
        "%s cannot allow for missing or extra recent splits, so set the option recent to none",
        obstacle ? obstacle : "this model's exact posterior");
}

/* Each model gets its bundled network, if there is one. Only a user who `asks` for a network, by
 * its method or its architecture, is told that there is none. */
static phylonn_status attach_networks(phylonn_context *ctx, bool asks, estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    for (model_plan *entry = plan->models; entry < plan->models + plan->count; entry++) {
        RETURN_IF_FAILED(estimator_cached(ctx, entry->model->name, o->prior, o->architecture,
                                          entry->recent, &entry->network));
        if (asks && !entry->network) return PHYLONN_ERR_ARGUMENT;
        RETURN_IF_FAILED(choose_prior(ctx, o->prior, entry));
        if (entry->model->variant) entry->network = NULL;
    }
    return PHYLONN_OK;
}

static phylonn_status plan_checks(phylonn_context *ctx, const check_nulls *nulls,
                                  estimate_plan *plan)
{
    phylonn_compare_options usual;
    phylonn_compare_options_init(&usual, sizeof usual);
    check_plan *checks = &plan->checks;
    *checks = (check_plan){.nulls = nulls, .replicates = usual.replicates, .seed = usual.seed};
    for (model_plan *entry = plan->models; entry < plan->models + plan->count; entry++) {
        const model_class *type = entry->model->type;
        entry->is_checked = !type->is_users && !type->needs && entry->prior->tree != TREE_COMPLETE;
        if (!entry->is_checked) continue;
        if (!nulls) RETURN_IF_FAILED(nulls_cached(ctx, &checks->nulls));
        RETURN_IF_FAILED(
            estimator_cached(ctx, MIXTURE_NAME, NULL, NULL, RECENT_NONE, &checks->classifier));
        /* The classifier knows only the first form of a model, and one kind of its trees. */
        if (entry->model->variant || entry->prior->tree != type->priors[PRIOR_WIDE].tree) continue;
        entry->class_place = mixture_class_named(checks->classifier->head.model, type->name);
        if (entry->class_place < 0) continue;
        RETURN_IF_FAILED(estimator_cached(ctx, type->name, prior_names[PRIOR_WIDE], NULL,
                                          entry->recent, &entry->check_network));
    }
    return PHYLONN_OK;
}

/* Gives the user's form to each model that has several. A network knows only its own form. */
static phylonn_status choose_variants(phylonn_context *ctx, estimate_plan *plan, bool *is_variant)
{
    bool has_variants = false;
    *is_variant = false;
    if (!plan->options.dependence) return PHYLONN_OK;
    for (model_plan *entry = plan->models; entry < plan->models + plan->count; entry++) {
        if (!entry->model->type->variants) continue;
        has_variants = true;
        phylonn_model *chosen;
        RETURN_IF_FAILED(model_open(ctx, entry->model->name, plan->options.dependence, &chosen));
        if (chosen->variant != entry->model->variant) {
            entry->network = NULL;
            *is_variant = true;
        }
        phylonn_model_free(entry->model);
        entry->model = chosen;
    }
    if (has_variants) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the option dependence applies only to the model ddd");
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
    return likelihood_form_choose(ctx, o->condition, o->start, o->density, &plan->form);
}

phylonn_status check_unit(phylonn_context *ctx, const char **unit)
{
    if (*unit && !*skip_blanks(*unit)) *unit = NULL;
    int count = 0;
    for (const unsigned char *at = (const unsigned char *)*unit; at && *at; at += utf8_length(at)) {
        if (!utf8_length(at))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the unit is not valid UTF-8 text");
        if (is_control(at))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "the unit has a control character, such as a tab or a line break");
        if (++count > MAX_UNIT_CHARACTERS)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "the unit is longer than %d characters; use a short name, such as Myr",
                            MAX_UNIT_CHARACTERS);
    }
    return PHYLONN_OK;
}

static phylonn_status check_pooling(phylonn_context *ctx, const estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    RETURN_IF_FAILED(species_range_check(ctx, o->species, o->species_most));
    if (!plan_pools(plan)) return PHYLONN_OK;
    if (o->samples_sink)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "posterior samples cannot be written when trees or species counts are "
                        "pooled; turn pooling off, and give one count of species");
    bool has_posteriors = plan->method != METHOD_MLE;
    for (int64_t i = 0; i < plan->count; i++)
        if (first_method(plan, i) == METHOD_NN)
            has_posteriors &= plan->models[i].network->design.head == HEAD_POSTERIOR;
    if (has_posteriors) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "pooling trees or a range of species needs a posterior distribution; maximum "
                    "likelihood gives none, and nor does a network that gives no intervals");
}

phylonn_status plan_estimate(phylonn_context *ctx, const phylonn_estimate_options *given,
                             plan_purpose purpose, estimate_plan *plan)
{
    const phylonn_estimate_options *o = &plan->options;
    RETURN_IF_FAILED(estimate_options_import(ctx, given, &plan->options));
    RETURN_IF_FAILED(check_unit(ctx, &plan->options.unit));
    RETURN_IF_FAILED(read_choices(ctx, plan));
    RETURN_IF_FAILED(o->network ? use_own_network(ctx, plan)
                                : use_builtin_models(ctx, purpose.may_add_model, plan));
    const bool asks_for_network =
        plan->method == METHOD_NN || (plan->method == METHOD_AUTO && o->architecture);
    bool is_variant;
    RETURN_IF_FAILED(choose_variants(ctx, plan, &is_variant));
    RETURN_IF_FAILED(settle_method(ctx, plan, is_variant));
    RETURN_IF_FAILED(choose_recent(ctx, purpose, plan));
    if (!o->network) RETURN_IF_FAILED(attach_networks(ctx, asks_for_network, plan));
    for (int64_t i = 0; i < plan->count; i++) {
        const fit_request request = plan_request(plan, i);
        RETURN_IF_FAILED(fit_methods[first_method(plan, i)]->check(ctx, &request));
        /* A network's posterior is no guide under another prior. */
        if (plan->method == METHOD_EXACT && is_restricted(plan)) plan->models[i].network = NULL;
    }
    RETURN_IF_FAILED(check_pooling(ctx, plan));
    if (purpose.checks_fit) RETURN_IF_FAILED(plan_checks(ctx, purpose.nulls, plan));
    return species_source_open(ctx, o->species_most ? o->species_most : o->species, o->sampling,
                               o->species_table, purpose.species_by_order, &plan->species);
}

group_rules plan_group_rules(estimate_plan *plan)
{
    const phylonn_estimate_options *options = &plan->options;
    const bool knows_extinct_tips =
        options->network && options->network->head.prior.tree == TREE_COMPLETE;
    return (group_rules){.required = {.tolerance = options->tolerance,
                                      .min_tips = MIN_TIPS_FOR_RATES,
                                      .allows_early_tips = knows_extinct_tips,
                                      .omits_rounding = true},
                         .species = &plan->species,
                         .pooling = options->pool ? POOL_ALWAYS : POOL_NEVER,
                         .species_least = options->species,
                         .species_most = options->species_most};
}

void estimate_plan_release(estimate_plan *plan)
{
    for (int64_t i = 0; i < plan->count; i++) phylonn_model_free(plan->models[i].model);
    mem_free(plan->models);
    species_source_release(&plan->species);
}
