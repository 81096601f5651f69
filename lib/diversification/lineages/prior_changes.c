#include "diversification/lineages/prior_changes.h"

#include "core/options.h"

/* Copies the name that a list's first setting starts with, such as the mu of mu=0. Returns the rest
 * of the list, or NULL after the last setting. */
static const char *next_name(const char *list, char name[LIST_ITEM_SIZE])
{
    const char *rest = options_next_item(list, name);
    size_t length = strcspn(name, "=");
    while (length > 0 && is_blank(name[length - 1])) length--;
    name[length] = '\0';
    return rest;
}

/* Copies the settings of a list that are about this model's parameters. */
static void select_settings(phylonn_context *ctx, const char *list, const phylonn_model *model,
                            text_buffer *out)
{
    while (list) {
        char name[LIST_ITEM_SIZE];
        const char *setting = list;
        list = next_name(list, name);
        if (model_quantity_named(model, name) < 0) continue;
        if (out->length) text_add(ctx, out, ",");
        text_append(ctx, out, setting, (int64_t)strcspn(setting, ","));
    }
}

phylonn_status prior_changes_apply(phylonn_context *ctx, const phylonn_model *model,
                                   prior_changes changes, double age, prior_definition *prior)
{
    text_buffer fix = {0}, ranges = {0};
    select_settings(ctx, changes.fix, model, &fix);
    select_settings(ctx, changes.ranges, model, &ranges);
    *prior = model->priors[PRIOR_WIDE];
    int fixed;
    phylonn_status status = text_status(ctx, fix.failed ? &fix : &ranges);
    if (status == PHYLONN_OK)
        status = prior_customise(ctx, model, fix.data, ranges.data, age, prior, &fixed);
    text_release(&fix);
    text_release(&ranges);
    RETURN_IF_FAILED(status);
    double unit[MAX_PARAMETERS], parameters[MAX_PARAMETERS];
    for (int i = 0; i < model->parameter_count; i++) unit[i] = 0.5;
    prior_place(prior, model->parameter_count, unit, parameters);
    const char *fault = model_validate(model, parameters);
    return fault ? ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s", fault) : PHYLONN_OK;
}

static phylonn_status require_known(phylonn_context *ctx, const char *list,
                                    phylonn_model *const *models, int count)
{
    const char *names[2 * MAX_PARAMETERS + 1] = {0};
    int known = 0;
    for (int m = 0; m < count; m++) {
        for (int i = 0; i < models[m]->parameter_count; i++) {
            const char *name = models[m]->quantities[i].name;
            int place = 0;
            while (place < known && strcmp(names[place], name) != 0) place++;
            if (place == known) names[known++] = name;
        }
    }
    while (list) {
        char name[LIST_ITEM_SIZE];
        int place;
        list = next_name(list, name);
        RETURN_IF_FAILED(options_choose(ctx, "parameter", name, names, &place));
    }
    return PHYLONN_OK;
}

bool prior_changes_touch(prior_changes changes, const phylonn_model *model)
{
    const char *lists[] = {changes.fix, changes.ranges};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        for (const char *list = lists[i]; list;) {
            char name[LIST_ITEM_SIZE];
            list = next_name(list, name);
            if (model_quantity_named(model, name) >= 0) return true;
        }
    }
    return false;
}

phylonn_status prior_changes_check(phylonn_context *ctx, prior_changes changes,
                                   phylonn_model *const *models, int count)
{
    RETURN_IF_FAILED(require_known(ctx, changes.fix, models, count));
    RETURN_IF_FAILED(require_known(ctx, changes.ranges, models, count));
    prior_definition prior;
    for (int m = 0; m < count; m++)
        RETURN_IF_FAILED(prior_changes_apply(ctx, models[m], changes, 1, &prior));
    return PHYLONN_OK;
}
