/* Each class is simulated under its prior `wide`. A classifier is shown no shapes: they hardly
 * help, and on real trees any subclade with a rate of its own would count for whichever model
 * gives lopsided trees. */
#include "diversification/models/mixture.h"

#include "diversification/models/sampler.h"

static const char *validate(const phylonn_model *model, const double *parameters)
{
    const model_mixture *mixture = mixture_of(model);
    const double source = parameters[0];
    const bool is_class = source >= 1 && source <= mixture->count && source == floor(source);
    return is_class ? NULL : mixture->numbering.data;
}

/* Rejections stay within the chosen model, so that each is equally likely in the result. */
static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    const double source = run->parameters[0];
    const phylonn_model *model = run->model, *chosen = mixture_of(model)->classes[(int)source - 1];
    tree_sampler inner = {
        .model = chosen, .prior = chosen->priors[PRIOR_WIDE], .wants_tree = run->wants_tree};
    inner.prior.recent = run->recent;
    double unit[MAX_PARAMETERS];
    /* Species that are recognised late give the same trees as protracted speciation. A classifier
     * that never met them would be sure of that model. */
    run->has_delays = true;
    phylonn_status status = sampler_continue(ctx, &inner, run, unit);
    run->has_delays = false;
    run->model = model;
    run->parameters[0] = source;
    run->parameters[1] = run->distortion.kind;
    return status;
}

static void release_settings(void *settings)
{
    model_mixture *mixture = settings;
    for (int i = 0; i < mixture->count; i++) phylonn_model_free(mixture->classes[i]);
    mem_free(mixture->classes);
    text_release(&mixture->names);
    text_release(&mixture->model_names);
    text_release(&mixture->numbering);
}

static const model_class mixture_class = {
    .name = MIXTURE_NAME,
    .colour = "#0072B2",
    .quantities = (const quantity[]){{"source", KIND_NUMBER, 0}, {"distortion", KIND_NUMBER, 0}},
    .parameter_count = 2,
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_INTEGER, .low = 1}}, WIDE_BOUNDS},
    .accepts = DATA_MISSING_SPECIES,
    .is_mixture = true,
    .validate = validate,
    .simulate = simulate,
    .release_settings = release_settings,
};

int mixture_class_named(const phylonn_model *model, const char *name)
{
    const model_mixture *mixture = mixture_of(model);
    for (int i = 0; i < mixture->count; i++)
        if (same_word(name, mixture->classes[i]->name)) return i;
    return -1;
}

static phylonn_status add_class(phylonn_context *ctx, phylonn_model *model, const char *name)
{
    model_mixture *mixture = model->settings;
    if (mixture_class_named(model, name) >= 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the class %s is listed twice", name);
    RETURN_IF_FAILED(
        mem_reserve(ctx, &mixture->classes, mixture->count + 1, sizeof(phylonn_model *)));
    phylonn_model **added = &mixture->classes[mixture->count];
    mixture->has_rival = same_word(name, free_history_model.name);
    RETURN_IF_FAILED(mixture->has_rival ? model_create(ctx, &free_history_model, added)
                                        : model_open(ctx, name, NULL, added));
    mixture->count++;
    return PHYLONN_OK;
}

static phylonn_status set_up(phylonn_context *ctx, const char *names, phylonn_model *model)
{
    model_mixture *mixture = mem_zeroed(ctx, 1, sizeof *mixture);
    model->settings = mixture;
    if (!mixture) return PHYLONN_ERR_MEMORY;
    for (const model_class *const *type = model_classes; !names && *type; type++)
        if (!(*type)->needs && model_takes(*type, DATA_MISSING_SPECIES))
            RETURN_IF_FAILED(add_class(ctx, model, (*type)->name));
    while (names) {
        char name[LIST_ITEM_SIZE];
        names = options_next_item(names, name);
        RETURN_IF_FAILED(add_class(ctx, model, name));
    }
    if (!mixture->has_rival) model->parameter_count = 1;
    model->priors[PRIOR_WIDE].axes[0].high = mixture->count;
    for (int i = 0; i < mixture->count; i++) {
        const char *name = mixture->classes[i]->name;
        const char *link = i + 1 < mixture->count ? ", " : " or ";
        text_printf(ctx, &mixture->names, "%s%s", i ? "," : "", name);
        if (mixture->classes[i]->type != &free_history_model)
            text_printf(ctx, &mixture->model_names, "%s%s", i ? "," : "", name);
        text_printf(ctx, &mixture->numbering, "%s%d (%s)", i ? link : "source must be ", i + 1,
                    name);
    }
    RETURN_IF_FAILED(text_status(ctx, &mixture->names));
    RETURN_IF_FAILED(text_status(ctx, &mixture->model_names));
    return text_status(ctx, &mixture->numbering);
}

phylonn_status mixture_open(phylonn_context *ctx, const char *names, phylonn_model **out)
{
    RETURN_IF_FAILED(model_create(ctx, &mixture_class, out));
    return model_deliver(set_up(ctx, names, *out), out);
}

phylonn_status mixture_add_rival(phylonn_context *ctx, const phylonn_model *mixed,
                                 phylonn_model **out)
{
    text_buffer names = {0};
    text_printf(ctx, &names, "%s,%s", mixture_of(mixed)->names.data, free_history_model.name);
    phylonn_status status = text_status(ctx, &names);
    if (status == PHYLONN_OK) status = mixture_open(ctx, names.data, out);
    text_release(&names);
    return status;
}

bool has_first_priors(const phylonn_model *model)
{
    bool has_any = model->type->first_wide_prior != NULL;
    for (int i = 0; model->type->is_mixture && i < mixture_of(model)->count; i++)
        has_any |= mixture_of(model)->classes[i]->type->first_wide_prior != NULL;
    return has_any;
}

static void restore_first_prior(phylonn_model *model)
{
    if (model->type->first_wide_prior) model->priors[PRIOR_WIDE] = *model->type->first_wide_prior;
}

phylonn_status model_with_first_priors(phylonn_context *ctx, const phylonn_model *model,
                                       phylonn_model **out)
{
    const bool is_mixture = model->type->is_mixture;
    RETURN_IF_FAILED(is_mixture ? mixture_open(ctx, mixture_of(model)->names.data, out)
                                : model_open(ctx, model->name, model_variant_name(model), out));
    restore_first_prior(*out);
    for (int i = 0; is_mixture && i < mixture_of(*out)->count; i++)
        restore_first_prior(mixture_of(*out)->classes[i]);
    return PHYLONN_OK;
}

phylonn_status model_open_or_mix(phylonn_context *ctx, const char *name, const char *variant,
                                 phylonn_model **out)
{
    if (!variant && same_word(name, MIXTURE_NAME)) return mixture_open(ctx, NULL, out);
    return model_open(ctx, name, variant, out);
}
