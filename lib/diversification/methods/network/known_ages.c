#include "diversification/methods/network/known_ages.h"

#include <string.h>

/* As ratios: ages this near are the same, and a network can interpolate across a gap this wide. */
#define SAME_AGE 1.01
#define WIDEST_GAP 2.02

phylonn_status known_ages_add(phylonn_context *ctx, known_ages *ages, double age)
{
    int first = 0;
    while (first < ages->count && ages->spans[first].upper * WIDEST_GAP < age) first++;
    interval joined = {age, age};
    int end = first;
    for (; end < ages->count && ages->spans[end].lower <= age * WIDEST_GAP; end++) {
        joined.lower = MIN(joined.lower, ages->spans[end].lower);
        joined.upper = MAX(joined.upper, ages->spans[end].upper);
    }
    if (end == first && ages->count == MAX_AGE_SPANS)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "the crown ages fall in more than %d groups that are far apart; give all "
                        "trees in one unit of time, or declare the model scale-free",
                        MAX_AGE_SPANS);
    memmove(ages->spans + first + 1, ages->spans + end,
            (size_t)(ages->count - end) * sizeof *ages->spans);
    ages->spans[first] = joined;
    ages->count += 1 - (end - first);
    return PHYLONN_OK;
}

bool known_ages_vary(const known_ages *ages)
{
    return ages->count && ages->spans[ages->count - 1].upper > ages->spans[0].lower * SAME_AGE;
}

bool known_ages_hold(const known_ages *ages, double age)
{
    for (int i = 0; i < ages->count; i++)
        if (age * SAME_AGE >= ages->spans[i].lower && age <= ages->spans[i].upper * SAME_AGE)
            return true;
    return ages->count == 0;
}

void known_ages_explain(phylonn_context *ctx, const known_ages *ages, double age,
                        text_buffer *refusal)
{
    text_printf(ctx, refusal,
                "the crown age is %.4g, and this network was trained only on trees of age ", age);
    for (int i = 0; i < ages->count; i++) {
        const interval *span = &ages->spans[i];
        text_printf(ctx, refusal, "%s%.4g", i ? " or " : "", span->lower);
        if (span->upper > span->lower * SAME_AGE)
            text_printf(ctx, refusal, " to %.4g", span->upper);
    }
    text_add(ctx, refusal,
             "; check the unit of time, or train on trees of this age. If the model has no time "
             "scale of its own, train it as scale-free");
}

phylonn_status known_ages_record(phylonn_context *ctx, json_t *metadata, const known_ages *ages)
{
    if (!ages->count) return metadata_set(ctx, metadata, "crown_ages", "any");
    json_t *spans = json_array();
    for (int i = 0; spans && i < ages->count; i++) {
        json_t *span = json_pack("[ff]", ages->spans[i].lower, ages->spans[i].upper);
        if (json_array_append_new(spans, span) == 0) continue;
        json_decref(spans);
        spans = NULL;
    }
    return metadata_set_json(ctx, metadata, "crown_ages", spans);
}

phylonn_status known_ages_restore(phylonn_context *ctx, const json_t *metadata, known_ages *ages)
{
    *ages = (known_ages){.is_unrecorded = !metadata_text(metadata, "crown_ages")};
    if (ages->is_unrecorded || metadata_is(metadata, "crown_ages", "any")) return PHYLONN_OK;
    json_t *spans = metadata_json(metadata, "crown_ages");
    bool is_sound = json_array_size(spans) > 0 && json_array_size(spans) <= MAX_AGE_SPANS;
    for (size_t i = 0; is_sound && i < json_array_size(spans); i++) {
        interval *span = &ages->spans[ages->count++];
        is_sound = json_unpack(json_array_get(spans, i), "[FF]", &span->lower, &span->upper) == 0 &&
                   span->lower > 0 && span->upper >= span->lower;
    }
    json_decref(spans);
    if (is_sound) return PHYLONN_OK;
    if (errno == ENOMEM) return ctx_out_of_memory(ctx);
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the file's record of crown ages is damaged");
}

bool axis_has_time_unit(const phylonn_model *model, const prior_definition *prior, int index)
{
    const prior_axis *axis = &prior->axes[index];
    bool is_zero = axis->low == 0 && axis->high == 0;
    if (axis->relative || is_zero || unit_factor(model->quantities[index].kind, 2) == 1)
        return false;
    for (const prior_definition *own = model->priors; own < model->priors + PRIOR_COUNT; own++) {
        const prior_axis *ours = &own->axes[index];
        if (ours->low == axis->low && ours->high == axis->high && ours->scale == axis->scale)
            return false;
    }
    return true;
}

bool prior_has_time_scale(const phylonn_model *model, const prior_definition *prior)
{
    for (int i = 0; i < model->parameter_count; i++)
        if (axis_has_time_unit(model, prior, i)) return true;
    return model->type->is_users;
}
