#include "diversification/models/prior.h"

#include "math/numeric.h"

#include <math.h>

const char *const prior_names[PRIOR_COUNT + 1] = {"wide", "paper", NULL};
const char *const tree_kind_names[] = {"extant", "complete", "lineage", "species", NULL};

/* Returns a quantile of the distribution that is 0 with chance 1/2, and else a standard normal. */
static double normal_or_zero(double level)
{
    if (level < 0.25) return normal_quantile(2 * level);
    return level > 0.75 ? normal_quantile(2 * level - 1) : 0;
}

bool prior_place(const prior_definition *prior, int count, const double *unit, double *parameters)
{
    for (int i = 0; i < count; i++) {
        const prior_axis *axis = &prior->axes[i];
        double low, high;
        axis_bounds(axis, axis->relative ? parameters[axis->base] : 1, &low, &high);
        if (low == high)
            parameters[i] = low;
        else if (axis->scale == SCALE_LOG)
            parameters[i] = low * pow(high / low, unit[i]);
        else if (axis->scale == SCALE_INTEGER)
            parameters[i] = floor(low + unit[i] * (high - low + 1));
        else if (axis->scale == SCALE_NORMAL)
            parameters[i] = high * normal_quantile(MAX(unit[i], 1e-300));
        else if (axis->scale == SCALE_NORMAL_OR_ZERO)
            parameters[i] = high * normal_or_zero(MAX(unit[i], 1e-300));
        else
            parameters[i] = low + unit[i] * (high - low);
    }
    return !prior->is_ordered || parameters[prior->lesser] <= parameters[prior->greater];
}

int prior_dimensions(const prior_definition *prior, int count)
{
    int dimensions = 0;
    for (int i = 0; i < count; i++) dimensions += !axis_is_fixed(&prior->axes[i]);
    return dimensions;
}

void prior_locate(const prior_definition *prior, int count, const double *probits, double *unit)
{
    for (int i = 0; i < count; i++)
        unit[i] =
            axis_is_fixed(&prior->axes[i]) ? 0 : fmin(erfc(-*probits++ * M_SQRT1_2) / 2, 1 - 1e-15);
}

phylonn_status prior_require_free_axis(phylonn_context *ctx, const prior_definition *prior,
                                       int count)
{
    if (prior_dimensions(prior, count)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "every parameter is fixed, so there is nothing to estimate");
}
