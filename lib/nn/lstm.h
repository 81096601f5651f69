/* An LSTM layer on the tape. Each sequence's steps are consecutive rows. */
#ifndef PHYLONN_NN_LSTM_H
#define PHYLONN_NN_LSTM_H

#include "nn/tape.h"

typedef struct lstm_layer {
    int64_t input_weight, weight, biases[2];
} lstm_layer;

/* Declares a layer's parameters, under the names that PyTorch gives to those of layer `level`. */
phylonn_status lstm_declare(phylonn_context *ctx, parameter_set *set, const char *name, int level,
                            int64_t inputs, int64_t width, lstm_layer *layer);

/* Biases the gates of a fresh layer so that its units remember for 2 to `span` steps, as in Tallec
 * and Ollivier (2018). */
void lstm_spread_memory(const parameter_set *set, lstm_layer layer, double span);

/* Describes a batch of sequences to the device. `starts` holds each sequence's first row, and then
 * the number of rows. It must be in host memory that lasts for the pass. */
sequence_batch sequences_upload(tape *t, int64_t count, const int32_t *starts);

/* Runs the layer, and returns its state after every step. `*last` gets the state at the end of each
 * sequence. */
tensor *lstm(tape *t, lstm_layer layer, const sequence_batch *sequences, tensor *x, tensor **last);

#endif
