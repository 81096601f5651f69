/* The gradient tape. A network is forward code that calls the layers; the same code infers, when no
 * gradients are asked for, and trains, on any back end.
 *
 * Errors are sticky: after one, every call returns NULL and accepts NULL, and tape_read() or
 * tape_finish() reports it. Forward code therefore has no error handling. */
#ifndef PHYLONN_NN_TAPE_H
#define PHYLONN_NN_TAPE_H

#include "core/random.h"
#include "nn/arena.h"
#include "nn/parameters.h"
#include "run/team.h"

/* A matrix on the device. Further axes, and ragged batches, are folded into the rows. */
typedef struct tensor {
    float *data;
    float *gradient; /* It is NULL if none is wanted. */
    int64_t rows, columns;
    int64_t stride;    /* The step between rows, which is `columns` except in a view. */
    bool has_gradient; /* Something was written there, so the next part must be added. */
} tensor;

enum { SCRATCH_SLOTS = 3, MAX_PARTS = 32 };

typedef struct tape tape;

/* Passes the gradient of an operation's result on to its inputs. */
typedef void (*backward_function)(tape *t, const void *saved);

/* One step of the backward pass. */
typedef struct tape_record {
    backward_function backward;
    const void *saved;
    const struct tape_record *previous;
} tape_record;

/* The memory and the record of one pass through a network. It starts as all zeros, and belongs to
 * one thread. */
struct tape {
    phylonn_context *ctx;
    device dev;
    arena host_memory, device_memory;
    arena other_host_memory, other_device_memory; /* recompute.c exchanges the two pairs. */
    phylonn_status status;
    const parameter_set *parameters;
    tensor *parameter_tensors;
    thread_team *team;    /* If this is set, the operations share out their rows. */
    random_stream random; /* Dropout draws from it. The owner sets it before a training pass. */
    bool is_training;     /* Gradients are wanted, and dropout and batch statistics apply. */
    bool joins_ranks;     /* Other ranks hold the rest of the batch, and share its statistics. */
    bool is_spare;        /* This rank has none of it, and only keeps step with the others. */
    float loss_weight;    /* The weight of one sample's loss in the gradient. */
    float *loss;          /* The sum of the losses so far, on the device. */
    const tape_record *last;
    float *scratch[SCRATCH_SLOTS];
    int64_t scratch_sizes[SCRATCH_SLOTS];
};

/* Opens the tape's session on the context's device. */
phylonn_status tape_open(phylonn_context *ctx, bool for_training, tape *t);
void tape_close(tape *t);

/* Opens a tape for inference, and puts `parameters` on its device unless `weights` has them
 * already. */
phylonn_status tape_open_with_weights(phylonn_context *ctx, const parameter_set *parameters,
                                      tape *t, device_view *weights);

/* Forgets the last pass and starts another. `weights` and `gradients` are laid out as `parameters`,
 * on the device; `gradients` is NULL for inference. */
void tape_begin(phylonn_context *ctx, tape *t, const parameter_set *parameters,
                const float *weights, float *gradients, float loss_weight);

/* Ends the pass. In training it runs the backward pass, which overwrites every gradient. Unless
 * `loss` is NULL, it waits for the sum of the losses and stores it there. */
phylonn_status tape_finish(tape *t, double *loss);

/* Returns host memory that lasts until the next pass, such as for gathering a batch. */
void *tape_host_memory(tape *t, size_t bytes);

/* Copies host data of any type, such as indices, to the device, and returns the copy. */
void *tape_upload(tape *t, const void *host, size_t bytes);

/* Returns a constant tensor of the values in `host`, which must not change during the pass. */
tensor *tape_input(tape *t, const float *host, int64_t rows, int64_t columns);

/* Returns the tensor of the parameter with this index. */
tensor *tape_parameter(tape *t, int64_t index);

/* Fetches the values of `x` into host memory that lasts until the next pass. */
phylonn_status tape_read(tape *t, const tensor *x, const float **values);

/* The rest of this file is for those who write new operations. */

/* Returns an uninitialised tensor. It has a gradient if `differentiable` is set and the pass
 * trains. */
tensor *tape_tensor(tape *t, int64_t rows, int64_t columns, bool differentiable);

/* Returns uninitialised memory on the device, which lasts until the next pass. */
void *tape_device_memory(tape *t, size_t bytes);

static inline float *tape_floats(tape *t, int64_t count)
{
    return tape_device_memory(t, (size_t)count * sizeof(float));
}

/* Returns `count` floats on the device, which last only until that slot is asked for again. */
float *tape_scratch(tape *t, int slot, int64_t count);

/* Returns a view of some columns of `whole`, for the operations that accept a view. In the backward
 * pass, the whole must get its gradient first. */
tensor *tape_columns(tape *t, const tensor *whole, int64_t first, int64_t count);

/* One part of a range of work. The parts depend on the range's length alone, never on the
 * threads. */
typedef struct work_part {
    int64_t index, first, end;
} work_part;

typedef void (*part_task)(const device *dev, const void *job, work_part part);

/* Returns the number of parts for `count` items. A part has at least `grain` items, if there are
 * that many. */
int64_t tape_parts(const tape *t, int64_t count, int64_t grain);

/* Runs `task` on each of those parts, on the tape's team if it has one. */
void tape_share(tape *t, int64_t count, int64_t grain, part_task task, const void *job);

/* Records a step of the backward pass, if the pass trains. The steps run in reverse order, and each
 * gets a copy of its `saved`. */
void tape_record_step(tape *t, backward_function backward, const void *saved, size_t bytes);

/* Returns whether to add to `x->gradient` rather than overwrite it. Call it just before writing
 * there. */
static inline bool tensor_accumulates(tensor *x)
{
    bool had = x->has_gradient;
    x->has_gradient = true;
    return had;
}

/* Saving memory by computing twice (Chen et al. 2016). A stage stores only its result, and runs
 * again when the backward pass reaches it. All stages share the memory for what lies within
 * them. */

/* Returns a new tensor of the shape of `x`, from nothing but `x`, the parameters and `job`. It may
 * not draw random numbers, add a loss, keep statistics, or hold another stage. */
typedef tensor *(*tape_stage)(tape *t, const void *job, tensor *x);

/* Runs `stage` on `x`, and in training arranges to run it again. The bytes of `job` are copied. */
tensor *recomputed(tape *t, tape_stage stage, const void *job, size_t job_bytes, tensor *x);

#endif
