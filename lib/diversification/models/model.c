#include "diversification/models/model.h"

#include "diversification/models/lineage_names.h"

#include <stdio.h>

/* Returns what a class lacks, given the parts that it has, or NULL. Shared code relies on these. */
static const char *missing_part(const model_class *type)
{
    int speciations = 0, extinctions = 0, turnovers = 0;
    for (int i = 0; i < type->parameter_count + type->derived_count; i++) {
        const quantity_kind kind = type->quantities[i].kind;
        if (i < type->parameter_count && kind == KIND_SPECIATION) speciations++;
        if (i < type->parameter_count && kind == KIND_EXTINCTION) extinctions++;
        if (i >= type->parameter_count && kind == KIND_TURNOVER) turnovers++;
    }
    if (turnovers && (speciations != 1 || extinctions != 1))
        return "exactly one speciation rate and one extinction rate for its turnover";
    if (!type->simulate) return "a simulator";
    if (type->derived_count && !(type->derive && type->derive_many))
        return "derive and derive_many";
    const bool uses_likelihood = type->log_likelihood || type->search || type->rivals;
    if (uses_likelihood && !(type->log_likelihood && type->search))
        return "log_likelihood and search";
    return NULL;
}

phylonn_status model_create(phylonn_context *ctx, const model_class *type, phylonn_model **out)
{
    const int count = type->parameter_count + type->derived_count;
    *out = NULL;
    if (type->parameter_count > MAX_PARAMETERS || count > MAX_QUANTITIES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "a model is limited to %d parameters, or %d with its derived values",
                        MAX_PARAMETERS, MAX_QUANTITIES);
    const char *missing = missing_part(type);
    if (missing)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the model %s needs %s", type->name, missing);
    phylonn_model *model = mem_zeroed(ctx, 1, sizeof *model);
    if (!model) return PHYLONN_ERR_MEMORY;
    *out = model;
    atomic_init(&model->holders, 1);
    model->type = type;
    (void)snprintf(model->name, sizeof model->name, "%s", type->name);
    model->parameter_count = type->parameter_count;
    model->derived_count = type->derived_count;
    for (int i = 0; i < count; i++) model->quantities[i] = type->quantities[i];
    memcpy(model->priors, type->priors, sizeof model->priors);
    if (!model_takes(type, DATA_MISSING_SPECIES))
        for (int i = 0; i < PRIOR_COUNT; i++) model->priors[i].min_sampling = 1;
    return PHYLONN_OK;
}

phylonn_status model_refuse_variant(phylonn_context *ctx, const char *name)
{
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the option dependence does not apply to the model %s", name);
}

phylonn_status model_open(phylonn_context *ctx, const char *name, const char *variant,
                          phylonn_model **out)
{
    int index, form = 0;
    *out = NULL;
    const lineage_kind kind = lineage_kind_named(name);
    if (kind != LINEAGE_KINDS)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the model %s cannot be used here; fit it with %s",
                        lineage_model_names[kind], lineage_model_command(kind));
    RETURN_IF_FAILED(options_choose(ctx, "model", name, model_names, &index));
    const model_class *type = model_classes[index];
    if (variant && !type->variants) return model_refuse_variant(ctx, name);
    if (variant)
        RETURN_IF_FAILED(options_choose(ctx, "dependence", variant, type->variants, &form));
    RETURN_IF_FAILED(model_create(ctx, type, out));
    (*out)->variant = form;
    return PHYLONN_OK;
}

phylonn_status model_deliver(phylonn_status status, phylonn_model **model)
{
    if (status == PHYLONN_OK) return PHYLONN_OK;
    phylonn_model_free(*model);
    *model = NULL;
    return status;
}

phylonn_model *model_share(const phylonn_model *model)
{
    phylonn_model *shared = (phylonn_model *)model;
    atomic_fetch_add(&shared->holders, 1);
    return shared;
}

void phylonn_model_free(phylonn_model *model)
{
    /* The subtraction returns the number of holders before it. */
    if (!model || atomic_fetch_sub(&model->holders, 1) > 1) return;
    if (model->settings && model->type->release_settings)
        model->type->release_settings(model->settings);
    mem_free(model->settings);
    mem_free(model);
}

phylonn_status model_check_data(phylonn_context *ctx, const phylonn_model *model,
                                const clade_data *clade)
{
    for (data_kind kind = 1; kind < DATA_KIND_END; kind *= 2) {
        const bool is_needed = model->type->needs & kind;
        bool has = false;
        if (!is_needed && model_takes(model->type, kind)) continue;
        RETURN_IF_FAILED(clade_has(ctx, clade, kind, &has));
        if (has == is_needed) continue;
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the model %s %s %s, which this clade %s",
                        model->name, is_needed ? "needs" : "cannot take", data_kind_phrase(kind),
                        is_needed ? "lacks" : "has");
    }
    return PHYLONN_OK;
}

phylonn_status model_find_prior(phylonn_context *ctx, const phylonn_model *model, const char *name,
                                int *index)
{
    RETURN_IF_FAILED(options_choose(ctx, "prior", name, prior_names, index));
    if (model->priors[*index].min_tips) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the model %s has no prior called %s; use the prior %s", model->name,
                    prior_names[*index], prior_names[PRIOR_WIDE]);
}

const char *model_variant_name(const phylonn_model *model)
{
    return model->type->variants ? model->type->variants[model->variant] : NULL;
}

int model_quantity_named(const phylonn_model *model, const char *name)
{
    for (int i = 0; i < quantity_count(model); i++)
        if (same_word(name, model->quantities[i].name)) return i;
    return -1;
}

int model_parameter_of_kind(const phylonn_model *model, quantity_kind kind)
{
    for (int i = 0; i < model->parameter_count; i++)
        if (model->quantities[i].kind == kind) return i;
    return -1;
}

const quantity *builtin_quantity_named(const char *name, bool *is_parameter)
{
    for (const model_class *const *type = model_classes; *type; type++) {
        for (int i = 0; i < (*type)->parameter_count + (*type)->derived_count; i++) {
            *is_parameter = i < (*type)->parameter_count;
            if (same_word(name, (*type)->quantities[i].name)) return &(*type)->quantities[i];
        }
    }
    return NULL;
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
    if (kind == KIND_CAPACITY || kind == KIND_TURNOVER || kind == KIND_NUMBER ||
        kind == KIND_PROBABILITY || kind == KIND_LOG_RATIO)
        return 1;
    return kind == KIND_DURATION ? crown_age : 1 / crown_age;
}

const char *phylonn_model_name(const phylonn_model *model)
{
    return model ? model->name : NULL;
}

int64_t phylonn_model_parameters(const phylonn_model *model)
{
    return model ? model->parameter_count : 0;
}

const char *phylonn_model_parameter(const phylonn_model *model, int64_t index)
{
    bool exists = index >= 0 && index < phylonn_model_parameters(model);
    return exists ? model->quantities[index].name : NULL;
}

const char *phylonn_model_explain(const char *name, const char *word)
{
    if (!name || !word) return NULL;
    for (const model_class *const *type = model_classes; *type; type++) {
        if (!same_word((*type)->name, name)) continue;
        for (const glossary_entry *entry = (*type)->glossary; entry && entry->word; entry++)
            if (same_word(entry->word, word)) return entry->sentence;
    }
    return NULL;
}
