#include "nn/lstm.h"

#include "nn/linear.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEQUENCES_TO_A_PART = 4, STEPS_TO_A_PART = 1024 };

phylonn_status lstm_declare(phylonn_context *ctx, parameter_set *set, const char *name, int level,
                            int64_t inputs, int64_t width, lstm_layer *layer)
{
    const struct {
        const char *part;
        int64_t rows, *index;
    } parts[] = {{"weight_ih", inputs, &layer->input_weight},
                 {"weight_hh", width, &layer->weight},
                 {"bias_ih", 1, &layer->biases[0]},
                 {"bias_hh", 1, &layer->biases[1]}};
    for (int64_t i = 0; i < COUNT_OF(parts); i++) {
        char part[PARAMETER_NAME_SIZE];
        (void)snprintf(part, sizeof part, "%s_l%d", parts[i].part, level);
        RETURN_IF_FAILED(parameters_declare(ctx, set, name, part, parts[i].rows, 4 * width,
                                            1 / sqrtf((float)width), parts[i].index));
    }
    return PHYLONN_OK;
}

void lstm_spread_memory(const parameter_set *set, lstm_layer layer, double span)
{
    int64_t width = set->entries[layer.weight].rows;
    float *input_gate = parameter_values(set, layer.biases[0]), *forget_gate = input_gate + width;
    for (int64_t j = 0; j < width; j++) {
        forget_gate[j] = (float)(log(span) * (double)(j + 1) / (double)width);
        input_gate[j] = -forget_gate[j];
    }
}

static int compare_descending(const void *first, const void *second)
{
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a < b) - (a > b);
}

sequence_batch sequences_upload(tape *t, int64_t count, const int32_t *starts)
{
    int64_t *keys = tape_host_memory(t, (size_t)count * sizeof *keys);
    int32_t *order = tape_host_memory(t, (size_t)count * sizeof *order);
    if (!order) return (sequence_batch){0};
    for (int64_t i = 0; i < count; i++) keys[i] = (int64_t)(starts[i + 1] - starts[i]) << 32 | i;
    qsort(keys, (size_t)count, sizeof *keys, compare_descending);
    for (int64_t i = 0; i < count; i++) order[i] = (int32_t)(keys[i] & INT32_MAX);
    return (sequence_batch){count, starts[count],
                            tape_upload(t, starts, (size_t)(count + 1) * sizeof *starts), starts,
                            tape_upload(t, order, (size_t)count * sizeof *order)};
}

typedef struct lstm_step {
    recurrence operands;
    tensor *gates, *states, *last, *weight, *biases[2];
    float *weight_parts, *bias_parts;
} lstm_step;

static void forward_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->lstm(dev->session, job, part.first, part.end);
}

static void backward_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->lstm_backward(dev->session, job, part.first, part.end);
}

static void weight_part(const device *dev, const void *job, work_part part)
{
    const lstm_step *step = job;
    int64_t width = step->operands.width, gates = 4 * width, rows = part.end - part.first;
    const float *delta = step->operands.gates + part.first * gates;
    dev->kernels->multiply(dev->session,
                           &(product){step->weight_parts + part.index * width * gates,
                                      step->operands.cells + part.first * width, delta, width,
                                      gates, rows, gates, width, gates, true, false, false});
    dev->kernels->column_sums(dev->session, step->bias_parts + part.index * gates, delta, rows,
                              gates, false);
}

static void lstm_backward(tape *t, const void *saved)
{
    lstm_step step = *(const lstm_step *)saved;
    if (!step.states->has_gradient && !step.last->has_gradient) return;
    const device *dev = &t->dev;
    recurrence *r = &step.operands;
    int64_t width = r->width, gates = 4 * width;
    int64_t parts = tape_parts(t, r->sequences.rows, STEPS_TO_A_PART);
    float *transposed = tape_floats(t, gates * width);
    r->carried = tape_floats(t, r->sequences.count * width);
    step.weight_parts = tape_scratch(t, 0, parts * width * gates);
    step.bias_parts = tape_scratch(t, 1, parts * gates);
    if (t->status != PHYLONN_OK) return;
    dev->kernels->copy_block(dev->session, &(block_copy){transposed, r->weight, gates, width, width,
                                                         gates, true, false});
    r->weight_transposed = transposed;
    r->states_gradient = step.states->has_gradient ? step.states->gradient : NULL;
    r->last_gradient = step.last->has_gradient ? step.last->gradient : NULL;
    tape_share(t, r->sequences.count, SEQUENCES_TO_A_PART, backward_part, r);
    tape_share(t, r->sequences.rows, STEPS_TO_A_PART, weight_part, &step);
    if (t->status != PHYLONN_OK) return;
    step.gates->has_gradient = true;
    dev->kernels->column_sums(dev->session, step.weight->gradient, step.weight_parts, parts,
                              width * gates, tensor_accumulates(step.weight));
    for (int i = 0; i < 2; i++)
        dev->kernels->column_sums(dev->session, step.biases[i]->gradient, step.bias_parts, parts,
                                  gates, tensor_accumulates(step.biases[i]));
}

tensor *lstm(tape *t, lstm_layer layer, const sequence_batch *sequences, tensor *x, tensor **last)
{
    *last = NULL;
    lstm_step step = {
        .weight = tape_parameter(t, layer.weight),
        .biases = {tape_parameter(t, layer.biases[0]), tape_parameter(t, layer.biases[1])},
        .gates = affine(t, &(affine_map){.terms = {{x, tape_parameter(t, layer.input_weight)}},
                                         .is_transient = true})};
    if (t->status != PHYLONN_OK) return NULL;
    int64_t width = step.weight->rows;
    float *cells = tape_floats(t, x->rows * width);
    step.states = tape_tensor(t, x->rows, width, true);
    step.last = tape_tensor(t, sequences->count, width, true);
    if (!step.last) return NULL;
    step.operands = (recurrence){.sequences = *sequences,
                                 .width = width,
                                 .is_training = t->is_training,
                                 .weight = step.weight->data,
                                 .biases = {step.biases[0]->data, step.biases[1]->data},
                                 .gates = step.gates->data,
                                 .cells = cells,
                                 .states = step.states->data,
                                 .last = step.last->data};
    tape_share(t, sequences->count, SEQUENCES_TO_A_PART, forward_part, &step.operands);
    tape_record_step(t, lstm_backward, &step, sizeof step);
    *last = step.last;
    return step.states;
}
