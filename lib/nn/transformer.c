#include "nn/transformer.h"

enum { ELEMENTS_TO_A_PART = 1 << 15, PRODUCTS_TO_A_PART = 1 << 20 };

phylonn_status layer_norm_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                                  int64_t columns, linear_layer *layer)
{
    RETURN_IF_FAILED(parameters_declare(ctx, set, name, "weight", 1, columns, 0, &layer->weight));
    set->entries[layer->weight].initial_centre = 1;
    return parameters_declare(ctx, set, name, "bias", 1, columns, 0, &layer->bias);
}

typedef struct norm_step {
    standardisation operands;
    tensor *x, *y, *weight, *bias;
} norm_step;

static void standardise_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->standardise(dev->session, job, part.first, part.end);
}

static void standardise(tape *t, const standardisation *s, int64_t rows)
{
    tape_share(t, rows * s->runs_in_row, parts_of(ELEMENTS_TO_A_PART, s->size), standardise_part,
               s);
}

static void sum_gradient_into(tape *t, const tensor *y, tensor *learnt)
{
    if (t->status == PHYLONN_OK)
        t->dev.kernels->column_sums(t->dev.session, learnt->gradient, y->gradient, y->rows,
                                    y->columns, tensor_accumulates(learnt));
}

static void norm_backward(tape *t, const void *saved)
{
    const norm_step *step = saved;
    if (!step->y->has_gradient) return;
    standardisation s = step->operands;
    s.y_gradient = step->y->gradient;
    s.x_gradient = step->x->gradient;
    s.adds_to_x = tensor_accumulates(step->x);
    sum_gradient_into(t, step->y, step->bias);
    standardise(t, &s, step->x->rows);
    sum_gradient_into(t, step->y, step->weight);
}

tensor *layer_norm(tape *t, linear_layer layer, tensor *x, int64_t runs)
{
    if (t->status != PHYLONN_OK) return NULL;
    float *moments = tape_floats(t, 2 * runs * x->rows);
    norm_step step = {.x = x, .y = tape_tensor(t, x->rows, x->columns, true)};
    if (t->status != PHYLONN_OK) return NULL;
    step.weight = tape_parameter(t, layer.weight);
    step.bias = tape_parameter(t, layer.bias);
    step.operands = (standardisation){.size = x->columns / runs,
                                      .runs_in_row = runs,
                                      .x = x->data,
                                      .weight = step.weight->data,
                                      .bias = step.bias->data,
                                      .y = step.y->data,
                                      .moments = moments};
    standardise(t, &step.operands, x->rows);
    tape_record_step(t, norm_backward, &step, sizeof step);
    return step.y;
}

typedef struct activation_step {
    activation operands;
    tensor *x, *factor, *y;
} activation_step;

static void activate_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->activate(dev->session, job, part.first, part.end);
}

static void activate_backward(tape *t, const void *saved)
{
    const activation_step *step = saved;
    if (!step->y->has_gradient) return;
    activation a = step->operands;
    a.y_gradient = step->y->gradient;
    a.x_gradient = step->x->gradient;
    a.adds_to_x = tensor_accumulates(step->x);
    a.factor_gradient = step->factor ? step->factor->gradient : NULL;
    a.adds_to_factor = step->factor && tensor_accumulates(step->factor);
    tape_share(t, step->x->rows * step->x->columns, ELEMENTS_TO_A_PART, activate_part, &a);
}

tensor *activate(tape *t, activation_function function, tensor *x, tensor *factor)
{
    if (t->status != PHYLONN_OK) return NULL;
    activation_step step = {
        .x = x, .factor = factor, .y = tape_tensor(t, x->rows, x->columns, true)};
    if (!step.y) return NULL;
    step.operands = (activation){.function = function,
                                 .x = x->data,
                                 .factor = factor ? factor->data : NULL,
                                 .y = step.y->data};
    tape_share(t, x->rows * x->columns, ELEMENTS_TO_A_PART, activate_part, &step.operands);
    tape_record_step(t, activate_backward, &step, sizeof step);
    return step.y;
}

typedef struct attention_step {
    attention operands;
    tensor *x, *bias, *y;
    int64_t units, grain;
} attention_step;

static int64_t bias_size(const attention *a)
{
    return a->heads * a->groups.length * a->groups.length;
}

/* Each part sums a gradient of the bias of its own. */
static void attend_part(const device *dev, const void *job, work_part part)
{
    attention a = *(const attention *)job;
    if (a.bias_gradient) {
        a.bias_gradient += part.index * bias_size(&a);
        dev->kernels->zero(dev->session, a.bias_gradient, bias_size(&a));
    }
    dev->kernels->attend(dev->session, &a, part.first, part.end);
}

static void attend_backward(tape *t, const void *saved)
{
    const attention_step *step = saved;
    if (!step->y->has_gradient) return;
    attention a = step->operands;
    int64_t parts = tape_parts(t, step->units, step->grain);
    a.y_gradient = step->y->gradient;
    a.x_gradient = step->x->gradient;
    a.pulls = tape_scratch(t, 0, step->units * a.groups.length);
    const bool has_bias = step->bias && step->bias->gradient;
    if (has_bias) a.bias_gradient = tape_scratch(t, 1, parts * bias_size(&a));
    step->x->has_gradient = true;
    tape_share(t, step->units, step->grain, attend_part, &a);
    if (t->status == PHYLONN_OK && has_bias)
        t->dev.kernels->column_sums(t->dev.session, step->bias->gradient, a.bias_gradient, parts,
                                    bias_size(&a), tensor_accumulates(step->bias));
}

tensor *attend(tape *t, tensor *x, token_groups groups, int64_t heads, tensor *bias)
{
    if (t->status != PHYLONN_OK) return NULL;
    int64_t head_width = x->columns / 3 / heads;
    float *log_sums = tape_floats(t, x->rows * heads);
    attention_step step = {
        .x = x,
        .bias = bias,
        .y = tape_tensor(t, x->rows, x->columns / 3, true),
        .units = groups.count * heads,
        .grain = parts_of(PRODUCTS_TO_A_PART, groups.length * groups.length * head_width)};
    if (!step.y) return NULL;
    step.operands = (attention){.groups = groups,
                                .heads = heads,
                                .head_width = head_width,
                                .x = x->data,
                                .bias = bias ? bias->data : NULL,
                                .y = step.y->data,
                                .log_sums = log_sums};
    tape_share(t, step.units, step.grain, attend_part, &step.operands);
    tape_record_step(t, attend_backward, &step, sizeof step);
    return step.y;
}

tensor *linear_onto(tape *t, linear_layer layer, tensor *x, tensor *skip)
{
    return affine(t, &(affine_map){.terms = {{x, tape_parameter(t, layer.weight)}, {skip, NULL}},
                                   .bias = tape_parameter(t, layer.bias)});
}
