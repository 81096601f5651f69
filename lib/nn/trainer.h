/* The training loop. A batch is cut into chunks of a fixed size, whose gradients are added in
 * order, so the result is the same bytes at any number of threads. The ranks of a cluster each take
 * a part of every batch, which changes the result only by rounding and dropout. */
#ifndef PHYLONN_NN_TRAINER_H
#define PHYLONN_NN_TRAINER_H

#include "nn/optimiser.h"
#include "nn/tape.h"

typedef struct training_result {
    int64_t epochs_run, best_epoch;
    double training_loss, validation_loss; /* The mean losses in the best epoch. */
} training_result;

/* Counts another epoch, and returns whether it is the best so far. */
bool training_result_add(training_result *result, double training_loss, double validation_loss);

/* All that a run needs in order to go on, besides the best weights. */
typedef struct training_state {
    training_result result;
    float *arrays; /* STATE_ARRAYS arrays of the parameters' size, on the host. */
} training_state;

enum { STATE_ARRAYS = 3 }; /* They are the weights, and AdamW's two moments. */

/* What to train on, for how long, and with which settings. */
typedef struct training_task {
    /* Samples are numbered from 0, and those for validation follow those for training. */
    int64_t training_count, validation_count;
    /* Adds the losses of these samples to the tape. It runs on any thread. */
    void (*add_losses)(tape *t, const void *shared, const int64_t *samples, int64_t count);
    const void *shared;
    int64_t batch;
    /* The samples on one tape. Set it to `batch` for a loss that cannot be summed over parts of a
     * batch. The operations then share out their own work. */
    int64_t chunk;
    int64_t epochs;
    int64_t patience; /* It stops after this many epochs without a gain, unless this is 0. */
    uint64_t seed;
    optimiser settings;
    int64_t validation_chunk; /* If this is 0, `chunk` is used. */
    const char *stage;        /* The name under which progress is shown, or NULL for "training". */
    /* Runs with `user` after each epoch, once the state is up to date. It may be NULL. */
    phylonn_status (*after_epoch)(phylonn_context *ctx, void *user, double training_loss,
                                  double validation_loss);
    void *user;
} training_task;

/* Trains from the values in `parameters`, and leaves those of the best epoch there. `state` is all
 * zeros, or as an earlier run left it after an epoch. Its arrays may be NULL. */
phylonn_status train_network(phylonn_context *ctx, const training_task *task,
                             parameter_set *parameters, training_state *state);

#endif
