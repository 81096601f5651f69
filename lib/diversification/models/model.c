#include "diversification/models/model.h"

#include "core/memory.h"
#include "core/options.h"

const model_definition *const all_models[] = {&bd_model, &tdbd_model, &ddd_model, &pbd_model, NULL};

phylonn_status model_find(phylonn_context *ctx, const char *name, const char *variant,
                          phylonn_model *out)
{
    const char *names[COUNT_OF(all_models)] = {0};
    for (int i = 0; all_models[i]; i++) names[i] = all_models[i]->name;
    int index;
    RETURN_IF_FAILED(options_choose(ctx, "model", name, names, &index));
    *out = (phylonn_model){.definition = {*all_models[index]}};
    if (out->definition->variants)
        return options_choose(ctx, "dependence", variant, out->definition->variants, &out->variant);
    if (!variant) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the model %s has no choice of dependence", name);
}

phylonn_status source_model_find(phylonn_context *ctx, const char *name, const char *variant,
                                 phylonn_model *out)
{
    if (variant || !same_word(name, mixed_model.name)) return model_find(ctx, name, variant, out);
    *out = (phylonn_model){.definition = {mixed_model}};
    return PHYLONN_OK;
}

phylonn_status model_find_prior(phylonn_context *ctx, const model_definition *model,
                                const char *name, int *index)
{
    RETURN_IF_FAILED(options_choose(ctx, "prior", name, prior_names, index));
    if (model->priors[*index].min_tips) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s has no prior %s; use %s", model->name,
                    prior_names[*index], prior_names[PRIOR_WIDE]);
}

const char *model_variant_name(const phylonn_model *model)
{
    return model->definition->variants ? model->definition->variants[model->variant] : NULL;
}

int model_quantity_named(const model_definition *model, const char *name)
{
    for (int i = 0; i < quantity_count(model); i++)
        if (same_word(name, model->quantities[i].name)) return i;
    return -1;
}

bool is_reserved_column(const char *name)
{
    static const char *const names[] = {"file",    "tree",          "model",    "tips",
                                        "species", "known_species", "crown_age"};
    for (int64_t i = 0; i < COUNT_OF(names); i++)
        if (same_word(name, names[i])) return true;
    return false;
}

double unit_factor(quantity_kind kind, double crown_age)
{
    if (kind == KIND_CAPACITY || kind == KIND_TURNOVER || kind == KIND_NUMBER) return 1;
    return kind == KIND_DURATION ? crown_age : 1 / crown_age;
}

phylonn_status phylonn_model_create(phylonn_context *ctx, const char *name, const char *dependence,
                                    phylonn_model **out)
{
    if (out) *out = NULL;
    if (!ctx || !name || !out) return ctx_null_argument(ctx, __func__);
    phylonn_model model;
    RETURN_IF_FAILED(source_model_find(ctx, name, dependence, &model));
    *out = mem_copy(ctx, &model, sizeof model);
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

void phylonn_model_free(phylonn_model *model)
{
    mem_free(model);
}

const char *phylonn_model_name(const phylonn_model *model)
{
    return model ? model->definition->name : NULL;
}

int64_t phylonn_model_parameters(const phylonn_model *model)
{
    return model ? model->definition->parameter_count : 0;
}

const char *phylonn_model_parameter(const phylonn_model *model, int64_t index)
{
    bool exists = index >= 0 && index < phylonn_model_parameters(model);
    return exists ? model->definition->quantities[index].name : NULL;
}
