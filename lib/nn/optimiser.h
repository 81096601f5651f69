/* AdamW (Loshchilov and Hutter 2019) and its learning-rate schedules. */
#ifndef PHYLONN_NN_OPTIMISER_H
#define PHYLONN_NN_OPTIMISER_H

#include "kernels.h"

typedef enum schedule { SCHEDULE_ONE_CYCLE, SCHEDULE_COSINE, SCHEDULE_CONSTANT } schedule;

/* The names of the schedules, in that order, and then NULL. */
extern const char *const schedule_names[];

typedef struct optimiser {
    schedule plan;
    double learning_rate, weight_decay, beta1, beta2, epsilon;
    double max_norm; /* A longer gradient is shortened to this, unless this is 0. */
} optimiser;

/* Returns the learning rate at `step`, counted from 0, in a run of `steps`. */
double optimiser_rate(const optimiser *settings, int64_t step, int64_t steps);

/* Returns the constants of that step for the AdamW kernel. `squares`, on the device, holds partial
 * sums of the squared gradient. */
adamw_step optimiser_step(const optimiser *settings, int64_t step, int64_t steps,
                          const float *squares, int64_t square_count);

#endif
