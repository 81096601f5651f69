#include "diversification/models/sampler.h"

enum { MAX_DRAWS = 1000000 };

static phylonn_status require_all_fixed(phylonn_context *ctx, const phylonn_model *model,
                                        const prior_definition *prior)
{
    for (int i = 0; i < model->parameter_count; i++)
        if (!axis_is_fixed(&prior->axes[i]))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "there is no value for %s; give one in the option at, or name a prior "
                            "to draw it from",
                            model->quantities[i].name);
    return PHYLONN_OK;
}

static phylonn_status configure_tree(phylonn_context *ctx, const phylonn_simulate_options *options,
                                     tree_sampler *sampler)
{
    static const char *const representatives[] = {"random", "oldest", "youngest", NULL};
    int kind, keep;
    RETURN_IF_FAILED(options_choose(ctx, "tree", options->tree, tree_kind_names, &kind));
    RETURN_IF_FAILED(
        options_choose(ctx, "representative", options->representative, representatives, &keep));
    RETURN_IF_FAILED(options_require_between(ctx, "sampling", options->sampling, 0, 1));
    if (sampler->model->type->is_mixture && (options->tree || options->sampling > 0))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the options tree and sampling do not apply to the model mixed, which "
                        "takes both from each model's prior");
    if (options->tree) sampler->prior.tree = (tree_kind)kind;
    if (options->representative && sampler->prior.tree != TREE_SPECIES)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the option representative applies only when the option tree is species");
    sampler->keep = (representative)keep;
    sampler->sampling = options->sampling;
    const bool is_sampled = options->sampling > 0 && options->sampling < 1;
    if (sampler->model->type->is_users && is_sampled)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the option sampling does not apply to your own simulator, whose trees are "
                        "used as they are");
    if (!model_takes(sampler->model->type, DATA_MISSING_SPECIES) && is_sampled)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the model %s cannot take %s",
                        sampler->model->name, data_kind_phrase(DATA_MISSING_SPECIES));
    if (sampler->prior.tree != TREE_COMPLETE) return PHYLONN_OK;
    sampler->sampling = 1;
    if (!is_sampled) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_ARGUMENT,
        "a complete tree keeps every lineage, so the option sampling does not apply to it");
}

static phylonn_status configure_recent(phylonn_context *ctx, const char *name,
                                       tree_sampler *sampler)
{
    const model_class *type = sampler->model->type;
    RETURN_IF_FAILED(recent_choose(ctx, name, RECENT_NONE, &sampler->prior.recent));
    if (sampler->prior.recent == RECENT_NONE) return PHYLONN_OK;
    if (type->is_users || type->needs || type->lineages_differ)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "the trees of the model %s are used as they are, so the option recent must be none",
            sampler->model->name);
    if (sampler->prior.tree != TREE_COMPLETE) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "a complete tree shows every split, so the option recent must be none");
}

phylonn_status sampler_configure(phylonn_context *ctx, const phylonn_model *model,
                                 const phylonn_simulate_options *options, tree_sampler *sampler)
{
    int chosen, fixed;
    if ((options->tips_sink || options->shifts_sink) && !model->type->lineages_differ)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the model %s has no tables of tips and shifts; choose uniform, jumps, "
                        "drift, independent or dependent",
                        model->name);
    RETURN_IF_FAILED(model_find_prior(ctx, model, options->prior, &chosen));
    *sampler =
        (tree_sampler){.model = model, .prior = model->priors[chosen], .seed = options->seed};
    prior_definition *prior = &sampler->prior;
    bool is_changed = options->at || options->ranges || options->sampling > 0;
    sampler->prior_name = is_changed || model->type->is_users ? "custom" : prior_names[chosen];
    RETURN_IF_FAILED(
        prior_customise(ctx, model, options->at, options->ranges, options->age, prior, &fixed));
    if (options->at && !options->prior && !options->ranges) {
        RETURN_IF_FAILED(require_all_fixed(ctx, model, prior));
        prior->is_ordered = false;
        prior->min_tips = prior->max_species = prior->max_lineages = 0;
        prior->min_sampling = 1;
    }
    if (fixed == model->parameter_count) {
        double unit[MAX_PARAMETERS] = {0}, parameters[MAX_PARAMETERS];
        prior_place(prior, fixed, unit, parameters);
        const char *fault = model_validate(model, parameters);
        if (fault) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s", fault);
    }
    RETURN_IF_FAILED(configure_tree(ctx, options, sampler));
    return configure_recent(ctx, options->recent, sampler);
}

typedef enum rejection { GAVE_UP, TOO_LARGE, TOO_SMALL, ONE_SIDED, REJECTIONS } rejection;

/* Fails with the commonest rejection. For GAVE_UP, the context holds the simulator's own words. */
static phylonn_status give_up(phylonn_context *ctx, const prior_definition *prior,
                              const int64_t *seen, const char *fault)
{
    rejection commonest = GAVE_UP;
    for (rejection cause = TOO_LARGE; cause < REJECTIONS; cause++)
        if (seen[cause] > seen[commonest]) commonest = cause;
    if (!seen[commonest])
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "these ranges hold no possible parameters: %s",
                        fault);
    if (commonest == TOO_LARGE) return simulation_exploded(ctx, prior->max_species);
    if (commonest == TOO_SMALL)
        ctx_set_message(ctx,
                        "the clade stays too small: no simulation reached the %lld tips that the "
                        "prior requires; let it grow faster or for longer, or sample more of it",
                        (long long)prior->min_tips);
    if (commonest == ONE_SIDED)
        ctx_set_message(ctx, "the sampled species never included both sides of the crown; raise "
                             "the option sampling");
    return PHYLONN_ERR_LIMIT;
}

static const char *draw_parameters(const tree_sampler *sampler, simulation *run, double *unit)
{
    const phylonn_model *model = sampler->model;
    for (int i = 0; i < model->parameter_count; i++) unit[i] = random_uniform(&run->random);
    if (!prior_place(&sampler->prior, model->parameter_count, unit, run->parameters))
        return "the prior requires that mu times the crown age is at most K, because otherwise the "
               "clade would almost never survive";
    return model_validate(model, run->parameters);
}

phylonn_status sampler_draw(phylonn_context *ctx, const tree_sampler *sampler, int64_t index,
                            simulation *run, double unit[MAX_PARAMETERS])
{
    run->random = random_open(sampler->seed, sampler->purpose, (uint64_t)index);
    return sampler_continue(ctx, sampler, run, unit);
}

phylonn_status sampler_continue(phylonn_context *ctx, const tree_sampler *sampler, simulation *run,
                                double unit[MAX_PARAMETERS])
{
    const prior_definition *prior = &sampler->prior;
    run->draws = 0;
    run->model = sampler->model;
    run->kind = prior->tree;
    run->keep = sampler->keep;
    run->wants_tree = sampler->wants_tree;
    run->min_tips = prior->min_tips;
    run->max_species = prior->max_species;
    run->max_lineages = prior->max_lineages;
    run->recent = prior->recent;
    run->given_species = sampler->given_species;
    int64_t seen[REJECTIONS] = {0}, work = 0, polled_at = 0;
    const char *fault = NULL;
    for (int64_t draw = 0; draw < MAX_DRAWS && work <= MAX_TREE_WORK; draw++) {
        fault = draw_parameters(sampler, run, unit);
        if (fault) continue;
        /* Half of the draws are complete. The other half share out the range of sampling. */
        double u = 2 * random_uniform(&run->random);
        double drawn = u < 1 ? prior->min_sampling + u * (1 - prior->min_sampling) : 1;
        run->sampling = sampler->sampling > 0 ? sampler->sampling : drawn;
        run->draws++;
        phylonn_status status = simulation_run(ctx, run);
        if (status == PHYLONN_ERR_LIMIT && prior->max_species)
            seen[GAVE_UP]++;
        else if (status != PHYLONN_OK || run->is_accepted)
            return status;
        else if (prior->max_species && run->species > prior->max_species)
            seen[TOO_LARGE]++;
        else
            seen[run->tips < prior->min_tips ? TOO_SMALL : ONE_SIDED]++;
        work += run->work + ATTEMPT_WORK;
        if (work - polled_at < WORK_BETWEEN_POLLS) continue;
        polled_at = work;
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    return give_up(ctx, prior, seen, fault);
}
