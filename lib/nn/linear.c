#include "nn/linear.h"

#include "nn/algebra.h"

#include <math.h>

/* On the host a block of rows goes through every stage while it is in the cache. */
enum { BLOCK_ROWS = 240, ROWS_TO_A_PART = 4 * BLOCK_ROWS };
enum { TERMS = 2, BIAS = TERMS, LEARNT };

phylonn_status linear_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                              int64_t inputs, int64_t outputs, float gain, linear_layer *layer)
{
    float bound = gain / sqrtf((float)inputs);
    RETURN_IF_FAILED(
        parameters_declare(ctx, set, name, "weight", inputs, outputs, bound, &layer->weight));
    return parameters_declare(ctx, set, name, "bias", 1, outputs, bound, &layer->bias);
}

typedef struct affine_step {
    affine_map map;
    tensor *y;
    float *sum; /* becomes the activation's slope, unless it is y */
    bool is_training;
    /* Backward. */
    bool adds_to_skip, adds_to_input[TERMS], adds_to_learnt[LEARNT];
    float *learnt[LEARNT]; /* where the gradients of the weights and the bias go, part by part */
} affine_step;

static int64_t block_end(const device *dev, int64_t row, int64_t end)
{
    return dev->kernels->memory ? end : MIN(row + BLOCK_ROWS, end);
}

static void add_term(const device *dev, const affine_step *step, int index, int64_t row,
                     int64_t end)
{
    const tensor *x = step->map.terms[index].x, *weight = step->map.terms[index].weight;
    if (!x || row >= x->rows) return;
    int64_t rows = MIN(end, x->rows) - row, outputs = step->y->columns;
    float *sum = step->sum + row * outputs;
    if (!weight) {
        dev->kernels->add(dev->session, sum, x->data + row * outputs, rows * outputs, index > 0);
        return;
    }
    product p =
        plain_product(sum, x->data + row * x->stride, weight->data, rows, x->columns, outputs);
    p.a_stride = x->stride;
    p.accumulate = index > 0;
    (step->is_training ? dev->kernels->multiply : dev->kernels->multiply_rowwise)(dev->session, &p);
}

static void forward_part(const device *dev, const void *job, work_part part)
{
    const affine_step *step = job;
    const affine_map *map = &step->map;
    for (int64_t row = part.first, end, outputs = step->y->columns; row < part.end; row = end) {
        end = block_end(dev, row, part.end);
        for (int i = 0; i < TERMS; i++) add_term(dev, step, i, row, end);
        int64_t at = row * outputs;
        if (map->is_activated)
            dev->kernels->bias_gelu(dev->session, step->y->data + at, step->sum + at,
                                    map->bias ? map->bias->data : NULL,
                                    map->skip ? map->skip->data + at : NULL, end - row, outputs);
        else if (map->bias)
            dev->kernels->add_bias(dev->session, step->sum + at, map->bias->data, end - row,
                                   outputs);
    }
}

static void term_backward(const device *dev, const affine_step *step, int index, work_part block,
                          bool continues)
{
    const tensor *x = step->map.terms[index].x, *weight = step->map.terms[index].weight;
    if (!x) return;
    int64_t row = MIN(block.first, x->rows), rows = MIN(block.end, x->rows) - row;
    int64_t inputs = x->columns, outputs = step->y->columns;
    const float *delta = step->y->gradient + row * outputs;
    if (weight && (rows > 0 || !continues))
        dev->kernels->multiply(dev->session,
                               &(product){step->learnt[index] + block.index * inputs * outputs,
                                          x->data + row * x->stride, delta, inputs, outputs, rows,
                                          outputs, x->stride, outputs, true, false,
                                          continues || step->adds_to_learnt[index]});
    if (!x->gradient || rows == 0) return;
    float *to = x->gradient + row * x->stride;
    if (weight)
        dev->kernels->multiply(dev->session, &(product){to, delta, weight->data, rows, inputs,
                                                        outputs, x->stride, outputs, outputs, false,
                                                        true, step->adds_to_input[index]});
    else
        dev->kernels->add(dev->session, to, delta, rows * outputs, step->adds_to_input[index]);
}

static void backward_part(const device *dev, const void *job, work_part part)
{
    const affine_step *step = job;
    const affine_map *map = &step->map;
    for (int64_t row = part.first, end, outputs = step->y->columns; row < part.end; row = end) {
        end = block_end(dev, row, part.end);
        int64_t at = row * outputs, count = (end - row) * outputs;
        float *delta = step->y->gradient + at;
        if (map->skip && map->skip->gradient)
            dev->kernels->add(dev->session, map->skip->gradient + at, delta, count,
                              step->adds_to_skip);
        if (map->is_activated) dev->kernels->scale_by(dev->session, delta, step->sum + at, count);
        if (map->bias)
            dev->kernels->column_sums(dev->session, step->learnt[BIAS] + part.index * outputs,
                                      delta, end - row, outputs,
                                      row > part.first || step->adds_to_learnt[BIAS]);
        for (int i = 0; i < TERMS; i++)
            term_backward(dev, step, i, (work_part){part.index, row, end}, row > part.first);
    }
}

static void affine_backward(tape *t, const void *saved)
{
    affine_step step = *(const affine_step *)saved;
    if (!step.y->has_gradient) return;
    const affine_map *map = &step.map;
    tensor *learnt[LEARNT] = {map->terms[0].weight, map->terms[1].weight, map->bias};
    int64_t parts = tape_parts(t, step.y->rows, ROWS_TO_A_PART);
    step.adds_to_skip = map->skip && tensor_accumulates(map->skip);
    for (int i = 0; i < TERMS; i++)
        step.adds_to_input[i] = map->terms[i].x && tensor_accumulates(map->terms[i].x);
    for (int i = 0; i < LEARNT; i++) {
        if (!learnt[i]) continue;
        step.adds_to_learnt[i] = parts == 1 && tensor_accumulates(learnt[i]);
        step.learnt[i] = parts == 1
                             ? learnt[i]->gradient
                             : tape_scratch(t, i, parts * learnt[i]->rows * learnt[i]->columns);
    }
    tape_share(t, step.y->rows, ROWS_TO_A_PART, backward_part, &step);
    for (int i = 0; t->status == PHYLONN_OK && parts > 1 && i < LEARNT; i++)
        if (learnt[i])
            t->dev.kernels->column_sums(t->dev.session, learnt[i]->gradient, step.learnt[i], parts,
                                        learnt[i]->rows * learnt[i]->columns,
                                        tensor_accumulates(learnt[i]));
}

tensor *affine(tape *t, const affine_map *map)
{
    if (t->status != PHYLONN_OK) return NULL;
    const affine_term *first = &map->terms[0];
    int64_t rows = first->x->rows, outputs = (first->weight ? first->weight : first->x)->columns;
    affine_step step = {.map = *map, .is_training = t->is_training};
    step.sum = map->is_activated && t->is_training ? tape_floats(t, rows * outputs) : NULL;
    step.y = tape_tensor(t, rows, outputs, !map->is_transient);
    if (!step.y) return NULL;
    if (map->is_transient && t->is_training) step.y->gradient = step.y->data;
    if (!step.sum) step.sum = step.y->data;
    tape_share(t, rows, ROWS_TO_A_PART, forward_part, &step);
    tape_record_step(t, affine_backward, &step, sizeof step);
    return step.y;
}

tensor *linear(tape *t, linear_layer layer, tensor *x)
{
    return affine(t, &(affine_map){.terms = {{x, tape_parameter(t, layer.weight)}},
                                   .bias = tape_parameter(t, layer.bias)});
}

tensor *linear_gelu(tape *t, linear_layer layer, tensor *x, tensor *skip)
{
    return affine(t, &(affine_map){.terms = {{x, tape_parameter(t, layer.weight)}},
                                   .bias = tape_parameter(t, layer.bias),
                                   .skip = skip,
                                   .is_activated = true});
}

tensor *gelu(tape *t, tensor *x)
{
    return affine(t, &(affine_map){.terms = {{x, NULL}}, .is_activated = true});
}
