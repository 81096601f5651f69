#include "diversification/models/own_model.h"

#include "diversification/models/simulation.h"

#include <math.h>

static phylonn_status copy_name(phylonn_context *ctx, const char *name, char to[NAME_SIZE])
{
    const unsigned char *end = (const unsigned char *)name;
    while (*end && utf8_length(end)) end += utf8_length(end);
    const bool is_utf8 = *end == '\0';
    if (!is_utf8 || !*name || strlen(name) >= NAME_SIZE)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "'%.80s' cannot be a name, because a name must be 1 to %d bytes of UTF-8",
                        name, NAME_SIZE - 1);
    memcpy(to, name, strlen(name) + 1);
    return PHYLONN_OK;
}

phylonn_status own_model_add(phylonn_context *ctx, phylonn_model *model, const char *parameter,
                             quantity_kind kind)
{
    if (model->parameter_count == MAX_OWN_PARAMETERS)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "a model is limited to %d parameters",
                        MAX_OWN_PARAMETERS);
    if (model_quantity_named(model, parameter) >= 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "two parameters are called %s", parameter);
    if (is_reserved_column(parameter))
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "a parameter cannot be called %s, because the tables use that name for another column",
            parameter);
    quantity *added = &model->quantities[model->parameter_count];
    RETURN_IF_FAILED(copy_name(ctx, parameter, added->name));
    added->kind = kind;
    model->parameter_count++;
    return PHYLONN_OK;
}

static phylonn_status mark(phylonn_context *ctx, phylonn_model *model, const char *list,
                           quantity_kind kind)
{
    const char *names[MAX_PARAMETERS + 1] = {0};
    for (int i = 0; i < model->parameter_count; i++) names[i] = model->quantities[i].name;
    while (list && !same_word(list, "none")) {
        char name[LIST_ITEM_SIZE];
        int index;
        list = options_next_item(list, name);
        RETURN_IF_FAILED(options_choose(ctx, "parameter", name, names, &index));
        if (model->quantities[index].kind != KIND_NUMBER && model->quantities[index].kind != kind)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s cannot be both a rate and a duration",
                            name);
        model->quantities[index].kind = kind;
    }
    return PHYLONN_OK;
}

phylonn_status own_model_set_units(phylonn_context *ctx, phylonn_model *model, const char *rates,
                                   const char *durations)
{
    RETURN_IF_FAILED(mark(ctx, model, rates, KIND_NET_RATE));
    return mark(ctx, model, durations, KIND_DURATION);
}

/* Branching times alone get the shape that they would have if all species were alike. A ladder
 * would teach a network that every real tree is strange. */
static phylonn_status join_at_random(phylonn_context *ctx, simulation *run)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->pools[0], run->tips));
    int32_t *pool = run->pools[0];
    for (int64_t i = 0; i < run->tips; i++) pool[i] = genealogy_tip(&run->joins, 0);
    for (int64_t count = run->tips; count > 1; count--)
        join_random_pair(run, pool, count, run->dated.ages[count - 2] / run->dated.ages[0]);
    return PHYLONN_OK;
}

static phylonn_status adopt_tree(phylonn_context *ctx, const phylonn_tree *tree, simulation *run)
{
    const double age = own_simulator_of(run->model)->age;
    const tree_requirements required = {.tolerance = DEFAULT_TOLERANCE,
                                        .min_tips = 2,
                                        .allows_early_tips = run->kind == TREE_COMPLETE};
    RETURN_IF_FAILED(chronogram_fill(ctx, tree, required, &run->dated));
    if (run->dated.status == TREE_UNUSABLE)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the simulator's tree cannot be used: %s",
                        run->dated.note.data);
    if (fabs(run->dated.crown_age / age - 1) > DEFAULT_TOLERANCE)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the simulator's tree has a crown age of %g, not %g; the simulator should "
                        "return no tree when one of the two crown lineages dies out",
                        run->dated.crown_age, age);
    if (!simulation_admits(run, run->dated.living)) return PHYLONN_OK;
    run->tips = run->dated.tips;
    run->is_accepted = true;
    RETURN_IF_FAILED(genealogy_begin(ctx, &run->joins, run->tips));
    if (tree->shapeless) return join_at_random(ctx, run);
    RETURN_IF_FAILED(binary_tree_fill(ctx, tree, &run->dated, &run->binary));
    for (int32_t last = (int32_t)run->binary.count - 1, i = last; i >= 0; i--) {
        const binary_node *node = &run->binary.nodes[i];
        bool is_tip = node->second < 0;
        genealogy_join(&run->joins, is_tip ? -1 : last - i - 1, is_tip ? -1 : last - node->second,
                       node->age / run->dated.crown_age);
    }
    return PHYLONN_OK;
}

/* As with the built-in models, the same parameters are tried again when the clade dies out. */
static phylonn_status call_simulator(phylonn_context *ctx, simulation *run)
{
    const phylonn_model *model = run->model;
    const own_simulator *simulator = own_simulator_of(model);
    double parameters[MAX_PARAMETERS];
    parameters_at_age(run, simulator->age, parameters);
    for (;;) {
        phylonn_tree *tree = NULL;
        ctx_set_message(ctx, "the simulator of %s failed", model->name);
        phylonn_status status = simulator->simulate(
            ctx, simulator->user, parameters, simulator->age, random_bits(&run->random), &tree);
        bool survived = tree != NULL;
        if (status == PHYLONN_OK && tree) status = adopt_tree(ctx, tree, run);
        phylonn_tree_free(tree);
        run->work += CALLBACK_WORK;
        if (status != PHYLONN_OK || survived) return status;
        RETURN_IF_FAILED(simulation_retry(ctx, run, 0));
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
}

static const model_class own_class = {.name = "custom",
                                      .colour = "#0072B2",
                                      .accepts = DATA_MISSING_SPECIES,
                                      .shape_informs = true,
                                      .is_users = true,
                                      .simulate = call_simulator};

phylonn_status own_model_begin(phylonn_context *ctx, const char *name, phylonn_model **out)
{
    RETURN_IF_FAILED(model_create(ctx, &own_class, out));
    return model_deliver(name ? copy_name(ctx, name, (*out)->name) : PHYLONN_OK, out);
}

static phylonn_status define(phylonn_context *ctx, const phylonn_model_options *options,
                             phylonn_model **out)
{
    if (!options->ranges || !options->rates || !options->simulate)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "a model needs ranges, rates and a simulator");
    RETURN_IF_FAILED(options_require_between(ctx, "min_tips", (double)options->min_tips,
                                             MIN_TIPS_FOR_RATES, MAX_LIVING));
    RETURN_IF_FAILED(options_require_between(ctx, "max_tips", (double)options->max_tips,
                                             (double)options->min_tips, MAX_LIVING));
    RETURN_IF_FAILED(own_model_begin(ctx, options->name, out));
    phylonn_model *model = *out;
    for (const char *list = options->ranges; list;) {
        char name[LIST_ITEM_SIZE], setting[LIST_ITEM_SIZE];
        list = options_next_item(list, setting);
        setting[strcspn(setting, "=")] = '\0';
        options_next_item(setting, name);
        RETURN_IF_FAILED(own_model_add(ctx, model, name, KIND_NUMBER));
    }
    RETURN_IF_FAILED(own_model_set_units(ctx, model, options->rates, options->durations));
    const own_simulator simulator = {options->simulate, options->user, options->age};
    model->settings = mem_copy(ctx, &simulator, sizeof simulator);
    if (!model->settings) return PHYLONN_ERR_MEMORY;
    model->needs_calling_thread = !options->thread_safe;
    prior_definition prior = {
        .min_tips = options->min_tips, .max_species = options->max_tips, .min_sampling = 1};
    int fixed, kind;
    RETURN_IF_FAILED(options_choose(ctx, "tree", options->tree, tree_kind_names, &kind));
    prior.tree = (tree_kind)kind;
    RETURN_IF_FAILED(
        prior_customise(ctx, model, NULL, options->ranges, options->age, &prior, &fixed));
    for (int i = 0; i < PRIOR_COUNT; i++) model->priors[i] = prior;
    return PHYLONN_OK;
}

phylonn_status phylonn_model_define(phylonn_context *ctx, const phylonn_model_options *options,
                                    phylonn_model **out)
{
    if (out) *out = NULL;
    if (!ctx || !options || !out) return ctx_null_argument(ctx, __func__);
    phylonn_model_options own;
    RETURN_IF_FAILED(model_options_import(ctx, options, &own));
    return model_deliver(define(ctx, &own, out), out);
}
