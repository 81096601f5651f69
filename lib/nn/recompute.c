/* Stages of a tape that are computed again in the backward pass, to save memory. */
#include "nn/tape.h"

#include <string.h>

static void exchange_memory(tape *t)
{
    const arena on_host = t->host_memory, on_device = t->device_memory;
    t->host_memory = t->other_host_memory;
    t->device_memory = t->other_device_memory;
    t->other_host_memory = on_host;
    t->other_device_memory = on_device;
    memset(t->scratch_sizes, 0, sizeof t->scratch_sizes);
}

static void enter_stage(tape *t)
{
    exchange_memory(t);
    arena_rewind(&t->host_memory, NULL);
    arena_rewind(&t->device_memory, &t->dev);
}

typedef struct stage_step {
    tape_stage stage;
    const void *job;
    tensor *x, *y;
} stage_step;

static void stage_backward(tape *t, const void *saved)
{
    const stage_step *step = saved;
    if (!step->y->has_gradient) return;
    const tape_record *outer = t->last;
    enter_stage(t);
    tensor *y = step->stage(t, step->job, step->x);
    if (t->status == PHYLONN_OK)
        t->dev.kernels->add(t->dev.session, y->gradient, step->y->gradient, y->rows * y->columns,
                            tensor_accumulates(y));
    for (; t->status == PHYLONN_OK && t->last != outer; t->last = t->last->previous)
        t->last->backward(t, t->last->saved);
    t->last = outer;
    exchange_memory(t);
}

tensor *recomputed(tape *t, tape_stage stage, const void *job, size_t job_bytes, tensor *x)
{
    if (t->status != PHYLONN_OK) return NULL;
    void *own_job = tape_host_memory(t, job_bytes);
    tensor *stored = tape_tensor(t, x->rows, x->columns, true);
    if (t->status != PHYLONN_OK) return NULL;
    const bool was_training = t->is_training;
    tensor constant = *x;
    constant.gradient = NULL;
    enter_stage(t);
    t->is_training = false;
    const tensor *y = stage(t, job, &constant);
    if (t->status == PHYLONN_OK)
        t->dev.kernels->add(t->dev.session, stored->data, y->data, x->rows * x->columns, false);
    t->is_training = was_training;
    exchange_memory(t);
    tape_record_step(t, stage_backward,
                     &(stage_step){stage, memcpy(own_job, job, job_bytes), x, stored},
                     sizeof(stage_step));
    return t->status == PHYLONN_OK ? stored : NULL;
}
