#include "diversification/models/model_record.h"

#include "diversification/models/mixture.h"
#include "diversification/models/own_model.h"

#include <string.h>

static const char *const scale_names[] = {"linear", "log", "integer", NULL};

/* The forms of an axis and of a prior, as json_unpack() reads them. */
static const char axis_format[] = "{s:s, s:s, s:F, s:F, s:s, s:F, s?[FFF]}";
static const char prior_format[] = "{s:o, s:[ss], s:s, s:I, s:I, s:F, s?I}";

static const char *name_if(const phylonn_model *model, bool present, int index)
{
    return present ? model->quantities[index].name : "";
}

/* Returns a JSON array if it has all of its `count` entries. If memory ran out for any of them, it
 * frees the array and returns NULL. */
static json_t *if_complete(json_t *array, int count)
{
    if (json_array_size(array) == (size_t)count) return array;
    json_decref(array);
    return NULL;
}

phylonn_status prior_record(phylonn_context *ctx, json_t *metadata, const phylonn_model *model,
                            const prior_definition *prior, const char *name)
{
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "prior", "%s", name));
    json_t *axes = json_array();
    for (int i = 0; i < model->parameter_count; i++) {
        const prior_axis *axis = &prior->axes[i];
        const char *format = axis_is_measured(axis) ? "{s:s, s:s, s:f, s:f, s:s, s:f, s:[fff]}"
                                                    : "{s:s, s:s, s:f, s:f, s:s, s:f}";
        json_t *entry = json_pack(format, "parameter", model->quantities[i].name, "scale",
                                  scale_names[axis->scale], "low", axis->low, "high", axis->high,
                                  "times", name_if(model, axis->relative, axis->base), "cap",
                                  axis->cap, "measured", axis->least, axis->most, axis->spread);
        (void)json_array_append_new(axes, entry);
    }
    json_t *all = json_pack(
        "{s:o, s:[ss], s:s, s:I, s:I, s:f}", "axes", if_complete(axes, model->parameter_count),
        "ordered", name_if(model, prior->is_ordered, prior->lesser),
        name_if(model, prior->is_ordered, prior->greater), "tree", tree_kind_names[prior->tree],
        "min_tips", (json_int_t)prior->min_tips, "max_species", (json_int_t)prior->max_species,
        "min_sampling", prior->min_sampling);
    if (prior->max_lineages &&
        json_object_set_new(all, "max_lineages", json_integer(prior->max_lineages))) {
        json_decref(all);
        return ctx_out_of_memory(ctx);
    }
    RETURN_IF_FAILED(metadata_set_json(ctx, metadata, "prior_definition", all));
    if (prior->recent == RECENT_NONE) return PHYLONN_OK;
    return metadata_set(ctx, metadata, "recent", "%s", recent_names[prior->recent]);
}

static int position_in(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0) return i;
    return -1;
}

/* Sets `*index` to one of the first `count` parameters, or 0 for an empty name. */
static bool find_parameter(const phylonn_model *model, const char *name, int count, int *index)
{
    *index = *name ? model_quantity_named(model, name) : 0;
    return !*name || (*index >= 0 && *index < count);
}

static bool read_axis(const phylonn_model *model, json_t *entry, int index, prior_axis *axis)
{
    const char *name = "", *scale = "", *base = "";
    if (json_unpack(entry, axis_format, "parameter", &name, "scale", &scale, "low", &axis->low,
                    "high", &axis->high, "times", &base, "cap", &axis->cap, "measured",
                    &axis->least, &axis->most, &axis->spread) != 0 ||
        position_in(scale_names, scale) < 0)
        return false;
    axis->scale = (axis_scale)position_in(scale_names, scale);
    axis->relative = *base != '\0';
    return model_quantity_named(model, name) == index &&
           find_parameter(model, base, index, &axis->base) &&
           (axis_least(axis) >= 0 || may_be_negative(model, index)) && axis->high >= axis->low &&
           (axis->scale != SCALE_LOG || axis->low > 0);
}

phylonn_status prior_restore(phylonn_context *ctx, const json_t *metadata,
                             const phylonn_model *model, prior_definition *prior)
{
    *prior = (prior_definition){0};
    json_t *all = metadata_json(metadata, "prior_definition"), *axes = NULL;
    const char *lesser = "", *greater = "", *tree = "";
    json_int_t min_tips = 0, max_species = 0, max_lineages = 0;
    int count = model->parameter_count;
    bool sound =
        json_unpack(all, prior_format, "axes", &axes, "ordered", &lesser, &greater, "tree", &tree,
                    "min_tips", &min_tips, "max_species", &max_species, "min_sampling",
                    &prior->min_sampling, "max_lineages", &max_lineages) == 0 &&
        find_parameter(model, lesser, count, &prior->lesser) &&
        find_parameter(model, greater, count, &prior->greater) &&
        position_in(tree_kind_names, tree) >= 0;
    for (int i = 0; sound && i < count; i++)
        sound = read_axis(model, json_array_get(axes, (size_t)i), i, &prior->axes[i]);
    prior->is_ordered = *lesser != '\0';
    prior->tree = (tree_kind)MAX(0, position_in(tree_kind_names, tree));
    prior->min_tips = min_tips;
    prior->max_species = max_species;
    prior->max_lineages = max_lineages;
    if (metadata_is(metadata, "recent", recent_names[RECENT_AUTO])) prior->recent = RECENT_AUTO;
    json_decref(all);
    if (!sound && errno == ENOMEM) return ctx_out_of_memory(ctx);
    return sound ? PHYLONN_OK
                 : ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the file's record of the prior is damaged");
}

static const char *const unit_names[] = {"rate", "duration", "number", NULL};
static const quantity_kind unit_kinds[] = {KIND_NET_RATE, KIND_DURATION, KIND_NUMBER};

phylonn_status model_record(phylonn_context *ctx, json_t *metadata, const phylonn_model *model)
{
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "model", "%s", model->name));
    if (model->type->is_mixture)
        return metadata_set(ctx, metadata, "classes", "%s", mixture_of(model)->names.data);
    if (model->type->variants)
        return metadata_set(ctx, metadata, "dependence", "%s", model_variant_name(model));
    if (!model->type->is_users) return PHYLONN_OK;
    json_t *parameters = json_array();
    for (int i = 0; i < model->parameter_count; i++) {
        quantity_kind kind = model->quantities[i].kind;
        const char *unit = kind == KIND_DURATION ? "duration" : "rate";
        if (kind == KIND_NUMBER) unit = "number";
        (void)json_array_append_new(parameters, json_pack("[ss]", model->quantities[i].name, unit));
    }
    parameters = if_complete(parameters, model->parameter_count);
    return metadata_set_json(ctx, metadata, "parameters", parameters);
}

static phylonn_status restore_builtin(phylonn_context *ctx, const json_t *metadata,
                                      const char *name, phylonn_model **model)
{
    if (!same_word(name, MIXTURE_NAME))
        return model_open(ctx, name, metadata_text(metadata, "dependence"), model);
    /* A file of format 1 does not name its classes, which were always these. */
    const char *classes = metadata_text(metadata, "classes");
    return mixture_open(ctx, classes ? classes : "bd,tdbd,ddd,pbd", model);
}

phylonn_status model_restore(phylonn_context *ctx, const json_t *metadata, phylonn_model **model)
{
    const char *name = metadata_text(metadata, "model");
    *model = NULL;
    if (!metadata_text(metadata, "parameters"))
        return restore_builtin(ctx, metadata, name ? name : "", model);
    json_t *parameters = metadata_json(metadata, "parameters");
    if (!parameters && errno == ENOMEM) return ctx_out_of_memory(ctx);
    phylonn_status status = own_model_begin(ctx, name, model);
    /* An empty list is damaged too, so its first entry is always read. */
    for (size_t i = 0; status == PHYLONN_OK && i < MAX(1, json_array_size(parameters)); i++) {
        const char *parameter = "", *unit = "";
        bool is_sound = json_unpack(json_array_get(parameters, i), "[ss]", &parameter, &unit) == 0;
        int kind = position_in(unit_names, unit);
        if (is_sound && kind >= 0)
            status = own_model_add(ctx, *model, parameter, unit_kinds[kind]);
        else
            status =
                ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the file's record of the parameters is damaged");
    }
    json_decref(parameters);
    return model_deliver(status, model);
}
