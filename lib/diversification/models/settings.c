/* Values and ranges of parameters, as users write them. */
#include "core/number.h"
#include "diversification/models/model.h"

#include <string.h>

enum { SETTING_SIZE = 200 };

typedef struct customiser {
    const phylonn_model *model;
    double age;
    prior_axis *axes;
    bool is_for_likelihood;
    bool is_set[MAX_PARAMETERS];
} customiser;

static char *trim(char *text)
{
    while (is_blank(*text)) text++;
    char *end = text + strlen(text);
    while (end > text && is_blank(end[-1])) end--;
    *end = '\0';
    return text;
}

/* Ends `text` at its first `mark`, and returns what follows, or NULL if there is no mark. */
static char *split_at(char *text, char mark)
{
    char *found = strchr(text, mark);
    if (!found) return NULL;
    *found = '\0';
    return found + 1;
}

/* Reads one value, or a range written as LOW:HIGH or LOW:HIGH:log. */
static bool parse_axis(char *text, bool is_range, prior_axis *axis)
{
    char *high = split_at(text, ':'), *scale = high ? split_at(high, ':') : NULL;
    if (is_range != (high != NULL) || (scale && !same_word(trim(scale), "log"))) return false;
    axis->scale = scale ? SCALE_LOG : SCALE_LINEAR;
    return number_parse(trim(text), &axis->low) &&
           number_parse(trim(high ? high : text), &axis->high);
}

/* A turnover stands for the extinction rate, as a multiple of the speciation rate. */
static phylonn_status find_axis(phylonn_context *ctx, const phylonn_model *model, const char *name,
                                prior_axis *axis, int *index)
{
    const char *names[MAX_QUANTITIES + 1] = {0};
    int count = 0;
    for (int i = 0; i < quantity_count(model); i++)
        if (i < model->parameter_count || model->quantities[i].kind == KIND_TURNOVER)
            names[count++] = model->quantities[i].name;
    RETURN_IF_FAILED(options_choose(ctx, "parameter", name, names, index));
    if (*index < model->parameter_count) return PHYLONN_OK;
    *index = model_parameter_of_kind(model, KIND_EXTINCTION);
    axis->relative = true;
    axis->base = speciation_index(model);
    return PHYLONN_OK;
}

static phylonn_status apply_setting(phylonn_context *ctx, customiser *custom, const char *setting,
                                    bool is_range)
{
    char name[SETTING_SIZE];
    memcpy(name, setting, sizeof name);
    char *value = split_at(name, '=');
    prior_axis axis = {0};
    if (!value || !parse_axis(value, is_range, &axis))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "cannot read '%s': write it like %s", setting,
                        is_range ? "lambda=0.1:2 or K=10:1000:log" : "lambda=1,mu=0.2");
    int index;
    RETURN_IF_FAILED(find_axis(ctx, custom->model, trim(name), &axis, &index));
    if (!(axis.low >= (may_be_negative(custom->model, index) ? -(double)INFINITY : 0)))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s: a parameter cannot be negative", setting);
    if (custom->model->quantities[index].kind == KIND_PROBABILITY && axis.high > 1)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s: a probability cannot be above 1", setting);
    if (axis.high < axis.low || (is_range && isinf(axis.high)) ||
        (axis.scale == SCALE_LOG && axis.low <= 0))
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "%s: a range must be finite and run from low to high, and a log range must be above 0",
            setting);
    const quantity *parameter = &custom->model->quantities[index];
    if (custom->is_set[index])
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "%s is set twice", parameter->name);
    custom->is_set[index] = true;
    double factor = axis.relative ? 1 : unit_factor(parameter->kind, custom->age);
    axis.low /= factor;
    axis.high /= factor;
    const search_space *search = custom->model->type->search;
    bool may_be_huge = parameter->kind == KIND_CAPACITY ||
                       (custom->is_for_likelihood && index > 0 && index == search->infinite);
    double most = custom->is_for_likelihood ? 1e200 : 1e12; /* a likelihood checks for itself */
    if (((is_range || !may_be_huge) && axis.high > most) || axis.low < -most ||
        (axis.scale == SCALE_LOG && axis.low < 1e-12))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%s: a count, or a rate times the age, must be from 1e-12 to 1e12",
                        setting);
    custom->axes[index] = axis;
    return PHYLONN_OK;
}

static phylonn_status apply_list(phylonn_context *ctx, customiser *custom, const char *list,
                                 bool is_range, int *count)
{
    for (*count = 0; list; ++*count) {
        char setting[SETTING_SIZE] = {0};
        size_t length = strcspn(list, ",");
        if (length >= sizeof setting)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "'%.40s...' is too long", list);
        memcpy(setting, list, length);
        RETURN_IF_FAILED(apply_setting(ctx, custom, setting, is_range));
        list = list[length] ? list + length + 1 : NULL;
    }
    return PHYLONN_OK;
}

phylonn_status prior_customise(phylonn_context *ctx, const phylonn_model *model, const char *at,
                               const char *ranges, double age, prior_definition *prior, int *fixed)
{
    RETURN_IF_FAILED(options_require_between(ctx, "age", age, 1e-50, 1e50));
    customiser custom = {.model = model, .age = age, .axes = prior->axes};
    int ranged;
    RETURN_IF_FAILED(apply_list(ctx, &custom, at, false, fixed));
    return apply_list(ctx, &custom, ranges, true, &ranged);
}

phylonn_status fixed_parse(phylonn_context *ctx, const phylonn_model *model, const char *text,
                           double age, prior_axis *fixed)
{
    int count, twin = model->type->search->twin;
    for (int i = 0; i < model->parameter_count; i++) fixed[i] = (prior_axis){.high = 1};
    customiser custom = {.model = model, .age = age, .axes = fixed, .is_for_likelihood = true};
    RETURN_IF_FAILED(apply_list(ctx, &custom, text, false, &count));
    if (twin && axis_is_fixed(&fixed[twin])) {
        if (axis_is_fixed(&fixed[0]) && fixed[0].low != fixed[twin].low)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "the likelihood of %s needs %s to equal %s; give only one", model->name,
                            model->quantities[twin].name, model->quantities[0].name);
        fixed[0] = fixed[twin];
    }
    if (twin) fixed[twin] = fixed[0];
    return PHYLONN_OK;
}

phylonn_status point_parse(phylonn_context *ctx, const phylonn_model *model, const char *text,
                           const prior_axis *otherwise, double *parameters)
{
    prior_axis given[MAX_PARAMETERS] = {0};
    RETURN_IF_FAILED(fixed_parse(ctx, model, text, 1, given));
    for (int i = 0; i < model->parameter_count; i++) {
        const prior_axis *axis = otherwise && !axis_is_fixed(&given[i]) ? &otherwise[i] : &given[i];
        if (!axis_is_fixed(axis))
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                            "'%.200s' has no value for %s; give a value for every parameter, "
                            "separated by commas",
                            text, model->quantities[i].name);
        parameters[i] = axis->low * (axis->relative ? parameters[axis->base] : 1);
    }
    return PHYLONN_OK;
}
