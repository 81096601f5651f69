#include "diversification/methods/draws.h"

#include "math/numeric.h"
#include "math/quantiles.h"

phylonn_status draws_begin(phylonn_context *ctx, const phylonn_model *model,
                           const prior_definition *prior, int64_t capacity, draw_set *draws)
{
    int quantities = quantity_count(model);
    int64_t stride = 16 * parts_of(capacity, 16);
    RETURN_IF_FAILED(
        MEM_RESERVE(ctx, draws->block, (model->parameter_count + quantities + 2) * stride));
    *draws = (draw_set){.model = model,
                        .prior = prior,
                        .weights = draws->block,
                        .keys = draws->block + stride,
                        .block = draws->block};
    float *units = draws->keys + stride, *values = units + model->parameter_count * stride;
    for (int i = 0; i < model->parameter_count; i++) draws->units[i] = units + i * stride;
    for (int i = 0; i < quantities; i++) draws->values[i] = values + i * stride;
    return PHYLONN_OK;
}

/* Does what prior_place() does, for one parameter of many draws. */
static void place_axis(const kernel_table *kernels, const prior_axis *axis,
                       const float *restrict units, const float *restrict base, int64_t count,
                       float *restrict values)
{
    float low = (float)axis->low, high = (float)axis->high, span = high - low;
    if (axis_is_fixed(axis)) {
        for (int64_t i = 0; i < count; i++) values[i] = low;
    } else if (axis->scale == SCALE_LOG) {
        float start = logf(low), length = logf(high / low);
        for (int64_t i = 0; i < count; i++) values[i] = start + units[i] * length;
        kernels->exp(NULL, values, count);
    } else if (axis->scale == SCALE_INTEGER) {
        for (int64_t i = 0; i < count; i++)
            values[i] = MAX(low, MIN(high, low - 0.5F + units[i] * (span + 1)));
    } else if (axis->cap > 0 && axis->relative) {
        float cap = (float)axis->cap;
        for (int64_t i = 0; i < count; i++)
            values[i] = low * base[i] + units[i] * (MIN(cap, high * base[i]) - low * base[i]);
        return;
    } else {
        for (int64_t i = 0; i < count; i++) values[i] = low + units[i] * span;
    }
    for (int64_t i = 0; axis->relative && i < count; i++) values[i] *= base[i];
}

void draws_place(const kernel_table *kernels, draw_set *draws)
{
    for (int i = 0; i < draws->model->parameter_count; i++) {
        const prior_axis *axis = &draws->prior->axes[i];
        if (!axis_is_fixed(axis)) kernels->normal_cdf(NULL, draws->units[i], draws->count);
        place_axis(kernels, axis, draws->units[i],
                   axis->relative ? draws->values[axis->base] : NULL, draws->count,
                   draws->values[i]);
    }
    if (draws->model->derived_count) draws->model->type->derive_many(draws->values, draws->count);
}

static void summarise_axis(draw_set *draws, int axis, posterior_summary *summary)
{
    const prior_axis *prior = &draws->prior->axes[axis];
    const int64_t count = draws->count;
    float *marks = draws->keys;
    const float *units = draws->units[axis];
    summary->spread[axis] = weighted_moments(units, draws->weights, count).deviation * sqrt(12) /
                            (axis_is_measured(prior) ? prior->spread : 1);
    for (int64_t i = 0; i < count; i++) marks[i] = units[i] > 0.95F ? 1.0F : 0.0F;
    summary->top_share[axis] = weighted_moments(marks, draws->weights, count).mean;
    for (int64_t i = 0; i < count; i++) marks[i] = units[i] < 0.05F ? 1.0F : 0.0F;
    summary->foot_share[axis] = weighted_moments(marks, draws->weights, count).mean;
}

/* Binning can carry a quantile a little past the edge of the prior. */
static void keep_within_prior(const draw_set *draws, int index, double *found, int64_t count)
{
    const phylonn_model *model = draws->model;
    for (int i = 0; i < model->parameter_count; i++) {
        const prior_axis *axis = &draws->prior->axes[i];
        /* An extinction rate that is a multiple of the speciation rate has the turnover's range. */
        const bool is_its_turnover = model->quantities[i].kind == KIND_EXTINCTION &&
                                     model->quantities[index].kind == KIND_TURNOVER;
        const bool bounds_it = axis->relative ? is_its_turnover : i == index;
        for (int64_t j = 0; bounds_it && j < count; j++)
            found[j] = MAX(axis_least(axis), MIN(found[j], axis_most(axis)));
    }
}

void draws_summarise(draw_set *draws, double level, posterior_summary *summary)
{
    const phylonn_model *model = draws->model;
    for (int i = 0; i < model->parameter_count; i++)
        if (!axis_is_fixed(&draws->prior->axes[i])) summarise_axis(draws, i, summary);
    const double levels[] = {0.5, (1 - level) / 2, (1 + level) / 2, 0.025, 0.975};
    for (int i = 0; i < quantity_count(model); i++) {
        double found[COUNT_OF(levels)];
        weighted_quantiles(draws->values[i], draws->weights, draws->count, draws->keys, levels,
                           COUNT_OF(levels), found);
        if (!draws->mixes_ages || unit_factor(model->quantities[i].kind, 2) == 1)
            keep_within_prior(draws, i, found, COUNT_OF(levels));
        summary->median[i] = found[0];
        summary->asked[i] = (interval){found[1], found[2]};
        summary->usual[i] = (interval){found[3], found[4]};
    }
}

double draws_accumulate(const draw_set *draws)
{
    double total = 0;
    for (int64_t i = 0; i < draws->count; i++) {
        total += draws->weights[i];
        draws->keys[i] = (float)total;
    }
    return total;
}

int64_t draws_pick(const draw_set *draws, double total, int64_t index)
{
    return first_at_least(draws->keys, draws->count, (float)(total * golden_fraction(index)));
}
