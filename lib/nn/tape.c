#include "nn/tape.h"

#include <string.h>

phylonn_status tape_open(phylonn_context *ctx, bool for_training, tape *t)
{
    return t->dev.kernels ? PHYLONN_OK : device_open(ctx, for_training, &t->dev);
}

phylonn_status tape_open_with_weights(phylonn_context *ctx, const parameter_set *parameters,
                                      tape *t, device_view *weights)
{
    RETURN_IF_FAILED(tape_open(ctx, false, t));
    if (weights->data) return PHYLONN_OK;
    return device_view_open(ctx, &t->dev, parameters->values, parameters->size, weights);
}

void tape_close(tape *t)
{
    arena_release(&t->host_memory, NULL);
    arena_release(&t->device_memory, &t->dev);
    arena_release(&t->other_host_memory, NULL);
    arena_release(&t->other_device_memory, &t->dev);
    device_close(&t->dev);
}

static void *take(tape *t, arena *pool, const device *dev, size_t bytes)
{
    void *block = t->status == PHYLONN_OK ? arena_take(t->ctx, pool, dev, bytes) : NULL;
    if (!block && t->status == PHYLONN_OK) t->status = device_shortage(dev);
    return block;
}

void *tape_host_memory(tape *t, size_t bytes)
{
    return take(t, &t->host_memory, NULL, bytes);
}

void *tape_device_memory(tape *t, size_t bytes)
{
    return take(t, &t->device_memory, &t->dev, bytes);
}

void tape_begin(phylonn_context *ctx, tape *t, const parameter_set *parameters,
                const float *weights, float *gradients, float loss_weight)
{
    arena_rewind(&t->host_memory, NULL);
    arena_rewind(&t->device_memory, &t->dev);
    t->ctx = ctx;
    t->status = PHYLONN_OK;
    t->parameters = parameters;
    t->is_training = gradients != NULL;
    t->loss_weight = loss_weight;
    t->last = NULL;
    memset(t->scratch_sizes, 0, sizeof t->scratch_sizes);
    t->loss = tape_floats(t, 1);
    t->parameter_tensors = tape_host_memory(t, (size_t)parameters->count * sizeof(tensor));
    if (!t->parameter_tensors) return;
    t->dev.kernels->zero(t->dev.session, t->loss, 1);
    for (int64_t i = 0; i < parameters->count; i++) {
        const parameter *entry = &parameters->entries[i];
        float *data = (float *)weights + entry->offset;
        float *gradient = gradients ? gradients + entry->offset : NULL;
        t->parameter_tensors[i] =
            (tensor){data, gradient, entry->rows, entry->columns, entry->columns, false};
    }
}

phylonn_status tape_finish(tape *t, double *loss)
{
    for (const tape_record *step = t->last; step && t->status == PHYLONN_OK; step = step->previous)
        step->backward(t, step->saved);
    RETURN_IF_FAILED(t->status);
    for (int64_t i = 0; t->is_training && i < t->parameters->count; i++) {
        const tensor *unused = &t->parameter_tensors[i];
        if (!unused->has_gradient)
            t->dev.kernels->zero(t->dev.session, unused->gradient, unused->rows * unused->columns);
    }
    if (!loss) return PHYLONN_OK;
    float sum = 0;
    RETURN_IF_FAILED(device_download(t->ctx, &t->dev, &sum, t->loss, sizeof sum));
    *loss = sum;
    return PHYLONN_OK;
}

void *tape_upload(tape *t, const void *host, size_t bytes)
{
    void *copy = tape_device_memory(t, bytes);
    if (copy) device_upload(&t->dev, copy, host, bytes);
    return copy;
}

static tensor *describe(tape *t, tensor value)
{
    tensor *x = tape_host_memory(t, sizeof *x);
    if (x) *x = value;
    return x;
}

tensor *tape_input(tape *t, const float *host, int64_t rows, int64_t columns)
{
    float *data = t->dev.kernels->memory
                      ? tape_upload(t, host, (size_t)(rows * columns) * sizeof *host)
                      : (float *)host;
    return describe(t, (tensor){data, NULL, rows, columns, columns, false});
}

tensor *tape_parameter(tape *t, int64_t index)
{
    return t->status == PHYLONN_OK ? &t->parameter_tensors[index] : NULL;
}

phylonn_status tape_read(tape *t, const tensor *x, const float **values)
{
    RETURN_IF_FAILED(t->status);
    *values = x->data;
    if (!t->dev.kernels->memory) return PHYLONN_OK;
    size_t bytes = (size_t)(x->rows * x->columns) * sizeof *x->data;
    float *copy = tape_host_memory(t, bytes);
    *values = copy;
    return copy ? device_download(t->ctx, &t->dev, copy, x->data, bytes) : t->status;
}

tensor *tape_tensor(tape *t, int64_t rows, int64_t columns, bool differentiable)
{
    float *data = tape_floats(t, rows * columns);
    float *gradient = differentiable && t->is_training ? tape_floats(t, rows * columns) : NULL;
    return describe(t, (tensor){data, gradient, rows, columns, columns, false});
}

float *tape_scratch(tape *t, int slot, int64_t count)
{
    if (count > t->scratch_sizes[slot]) {
        t->scratch[slot] = tape_floats(t, count);
        t->scratch_sizes[slot] = count;
    }
    return t->scratch[slot];
}

tensor *tape_columns(tape *t, const tensor *whole, int64_t first, int64_t count)
{
    if (!whole) return NULL;
    return describe(t,
                    (tensor){whole->data + first, whole->gradient ? whole->gradient + first : NULL,
                             whole->rows, count, whole->stride, true});
}

int64_t tape_parts(const tape *t, int64_t count, int64_t grain)
{
    return t->dev.kernels->memory ? 1 : MAX(1, MIN(count / grain, MAX_PARTS));
}

typedef struct shared_work {
    const device *dev;
    int64_t count, parts;
    part_task task;
    const void *job;
} shared_work;

static phylonn_status run_part(phylonn_context *ctx, void *shared, UNUSED int64_t worker,
                               int64_t index)
{
    const shared_work *work = shared;
    work->task(work->dev, work->job,
               (work_part){index, work->count * index / work->parts,
                           work->count * (index + 1) / work->parts});
    return work->parts > 1 ? ctx_poll(ctx) : PHYLONN_OK;
}

void tape_share(tape *t, int64_t count, int64_t grain, part_task task, const void *job)
{
    shared_work work = {&t->dev, count, tape_parts(t, count, grain), task, job};
    if (t->status == PHYLONN_OK && t->team && work.parts > 1) {
        t->status = team_for(t->team, work.parts, run_part, &work);
        return;
    }
    for (int64_t index = 0; t->status == PHYLONN_OK && index < work.parts; index++)
        t->status = run_part(t->ctx, &work, 0, index);
}

void tape_record_step(tape *t, backward_function backward, const void *saved, size_t bytes)
{
    if (!t->is_training) return;
    void *copy = tape_host_memory(t, bytes);
    tape_record *step = tape_host_memory(t, sizeof *step);
    if (!step) return;
    *step = (tape_record){backward, memcpy(copy, saved, bytes), t->last};
    t->last = step;
}
