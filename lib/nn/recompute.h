/* Saving memory by computing twice (Chen et al. 2016). A stage stores only its result, and runs
 * again when the backward pass reaches it. All stages share the memory for what lies within
 * them. */
#ifndef PHYLONN_NN_RECOMPUTE_H
#define PHYLONN_NN_RECOMPUTE_H

#include "nn/tape.h"

/* Returns a new tensor of the shape of `x`, from nothing but `x`, the parameters and `job`. It may
 * not draw random numbers, add a loss, keep statistics, or hold another stage. */
typedef tensor *(*tape_stage)(tape *t, const void *job, tensor *x);

/* Runs `stage` on `x`, and in training arranges to run it again. The bytes of `job` are copied. */
tensor *recomputed(tape *t, tape_stage stage, const void *job, size_t job_bytes, tensor *x);

#endif
