/* The gradient tape. A network is forward code that calls the layers; the same code infers, when no
 * gradients are asked for, and trains, on any back end.
 *
 * Failure is sticky: after one, every call gives NULL and accepts NULL, and tape_read() or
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
    float *gradient; /* NULL if none is wanted */
    int64_t rows, columns;
    int64_t stride;    /* between rows: `columns`, except in a view from tape_columns() */
    bool has_gradient; /* something was written there, so the next part must be added */
} tensor;

enum { SCRATCH_SLOTS = 3, MAX_PARTS = 32 };

typedef struct tape tape;

/* Passes the gradient of an operation's result on to its inputs. */
typedef void (*backward_function)(tape *t, const void *saved);

typedef struct tape_record {
    backward_function backward;
    const void *saved;
    const struct tape_record *previous;
} tape_record;

/* Start from {0}. One thread uses it. */
struct tape {
    phylonn_context *ctx;
    device dev;
    arena host_memory, device_memory;
    arena other_host_memory, other_device_memory; /* recompute.c exchanges the two pairs */
    phylonn_status status;
    const parameter_set *parameters;
    tensor *parameter_tensors;
    thread_team *team;    /* if set, the operations share out their rows */
    random_stream random; /* for dropout; the owner sets it before a training pass */
    bool is_training;     /* gradients are wanted, and dropout and batch statistics are in use */
    bool joins_ranks;     /* other ranks hold the rest of the batch, whose statistics are shared */
    bool is_spare;        /* this rank has none of it, and only keeps step with the others */
    float loss_weight;    /* what one sample's loss counts for in the gradient */
    float *loss;          /* on the device: the sum so far */
    const tape_record *last;
    float *scratch[SCRATCH_SLOTS];
    int64_t scratch_sizes[SCRATCH_SLOTS];
};

phylonn_status tape_open(phylonn_context *ctx, bool for_training, tape *t);
void tape_close(tape *t);

/* For inference: also puts `parameters` on the tape's device, unless `weights` has them already. */
phylonn_status tape_open_with_weights(phylonn_context *ctx, const parameter_set *parameters,
                                      tape *t, device_view *weights);

/* Forget the last pass and start another. `weights` and `gradients` are laid out as `parameters`,
 * on the device; `gradients` is NULL for inference. */
void tape_begin(phylonn_context *ctx, tape *t, const parameter_set *parameters,
                const float *weights, float *gradients, float loss_weight);

/* In training, overwrite every gradient. Unless `loss` is NULL, wait for the sum of the losses. */
phylonn_status tape_finish(tape *t, double *loss);

/* Host memory that lasts until the next pass, such as for gathering a batch. */
void *tape_host_memory(tape *t, size_t bytes);

/* A copy of host data on the device: indices, lengths, anything. */
void *tape_upload(tape *t, const void *host, size_t bytes);

/* A constant. `host` must stay unchanged during the pass. */
tensor *tape_input(tape *t, const float *host, int64_t rows, int64_t columns);

tensor *tape_parameter(tape *t, int64_t index);

/* The values, in host memory that lasts until the next pass. */
phylonn_status tape_read(tape *t, const tensor *x, const float **values);

/* For writing operations. */

/* Uninitialised. It has a gradient if `differentiable` and the pass is training. */
tensor *tape_tensor(tape *t, int64_t rows, int64_t columns, bool differentiable);

/* The same, for a value with a single reader, which overwrites it with its gradient. */
tensor *tape_transient(tape *t, int64_t rows, int64_t columns);

/* Uninitialised memory on the device, until the next pass. */
void *tape_device_memory(tape *t, size_t bytes);

static inline float *tape_floats(tape *t, int64_t count)
{
    return tape_device_memory(t, (size_t)count * sizeof(float));
}

/* The same, but only until that slot is asked for again. */
float *tape_scratch(tape *t, int slot, int64_t count);

/* Columns of `whole`, for operations that say they take a view. In the backward pass the whole must
 * get its gradient first. */
tensor *tape_columns(tape *t, const tensor *whole, int64_t first, int64_t count);

/* Work on a range is cut into parts that depend on its length alone, never on the threads. */
typedef struct work_part {
    int64_t index, first, end;
} work_part;

typedef void (*part_task)(const device *dev, const void *job, work_part part);

/* A part has at least `grain`, where there is that much. */
int64_t tape_parts(const tape *t, int64_t count, int64_t grain);
void tape_share(tape *t, int64_t count, int64_t grain, part_task task, const void *job);

/* In training, have `backward` called with a copy of `saved`, in reverse order of recording. */
void tape_record_step(tape *t, backward_function backward, const void *saved, size_t bytes);

/* Call just before writing to `x->gradient`: says whether to add to it rather than overwrite. */
static inline bool tensor_accumulates(tensor *x)
{
    bool had = x->has_gradient;
    x->has_gradient = true;
    return had;
}

#endif
