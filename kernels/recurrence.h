/* The operands of one LSTM layer (Hochreiter and Schmidhuber 1997). Each sequence's steps are
 * consecutive rows, and it runs for its own length. The kernels take a range of `order`. */
#ifndef PHYLONN_KERNELS_RECURRENCE_H
#define PHYLONN_KERNELS_RECURRENCE_H

#include "portable.h"

/* A batch of sequences. `host_starts` is a copy of `starts` that the host can read. */
typedef struct sequence_batch {
    int64_t count, rows;
    const int32_t *starts, *host_starts; /* count + 1 rows; no sequence is empty */
    const int32_t *order;                /* the sequences, longest first */
} sequence_batch;

typedef struct recurrence {
    sequence_batch sequences;
    int64_t width;
    bool is_training;       /* the backward kernel will follow */
    const float *weight;    /* width x 4 width, for the gates i, f, g and o in that order */
    const float *biases[2]; /* both are added */
    /* The gates have a row for each step. They start as the input's part, which the forward pass
     * turns into the gates. The backward pass turns those into the gradient of that part. */
    float *gates;
    /* The forward pass writes the cells. The backward pass replaces each by the state that its step
     * started from. */
    float *cells;
    float *states;
    float *last; /* a row for each sequence: its last state */
    /* The rest are for the backward pass. */
    const float *weight_transposed;
    const float *states_gradient, *last_gradient; /* either may be NULL */
    float *carried;                               /* scratch: `width` for each sequence */
} recurrence;

#endif
