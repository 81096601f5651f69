#include "diversification/methods/network/point.h"

#include "diversification/dataset/example.h"

#include <math.h>

bool point_is_logarithmic(const network_design *design, const posterior_head *head,
                          int64_t dimension)
{
    return !design->is_paper && head->prior.axes[head->axis_of[dimension]].scale == SCALE_LOG;
}

void point_scale_as_published(const posterior_head *head, point_scaling *scaling)
{
    for (int64_t d = 0; !head->model->type->is_users && d < head->shape.dimensions; d++) {
        bool is_capacity = head->model->quantities[head->axis_of[d]].kind == KIND_CAPACITY;
        scaling->centre[d] = 0;
        scaling->scale[d] = is_capacity ? 1000 : (float)EXAMPLE_AGE;
    }
}

/* Combines one output of all the members, whose values lie `step` floats apart. */
static double combine(const architecture *members, const float *outputs, int64_t step)
{
    double sum = 0, low = INFINITY, high = -INFINITY;
    for (int m = 0; m < members->member_count; m++) {
        sum += outputs[m * step];
        low = MIN(low, outputs[m * step]);
        high = MAX(high, outputs[m * step]);
    }
    const double choices[] = {[COMBINE_SUM] = sum,
                              [COMBINE_MEAN] = sum / members->member_count,
                              [COMBINE_MEDIAN] = sum - low - high, /* There are three. */
                              [COMBINE_MINIMUM] = low,
                              [COMBINE_MAXIMUM] = high};
    return isfinite(sum) ? choices[members->combine] : sum;
}

void point_summarise(const network_design *design, const posterior_head *head,
                     const point_scaling *scaling, const float *outputs, int64_t step,
                     posterior_summary *summary)
{
    const phylonn_model *model = head->model;
    *summary = (posterior_summary){.possible = 1};
    for (int i = 0, d = 0; i < model->parameter_count; i++) {
        const prior_axis *axis = &head->prior.axes[i];
        double value = axis->low * (axis->relative ? summary->median[axis->base] : 1);
        if (!axis_is_fixed(axis)) {
            value = combine(design->architecture, outputs + d, step) * scaling->scale[d] +
                    scaling->centre[d];
            if (point_is_logarithmic(design, head, d)) value = exp(value);
            d++;
        }
        summary->median[i] = value;
    }
    model_derive(model, summary->median);
    for (int i = 0; i < quantity_count(model); i++) summary->asked[i] = (interval){NAN, NAN};
}
