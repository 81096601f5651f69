/* The `lstm` encoder of Qin et al. (2024), on the branching times from the crown to the present. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_LSTM_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_LSTM_H

#include "diversification/methods/network/encoders/batch.h"
#include "nn/lstm.h"

enum { LSTM_MAX_DEPTH = 16, LSTM_MEMORY_STEPS = 1000 };

typedef struct lstm_encoder {
    /* The caller sets every field except `layers`. */
    int64_t width, depth;
    double dropout;
    bool is_published; /* Each step reads only a branching time, as in the paper. */
    clade_facts facts;
    lstm_layer layers[LSTM_MAX_DEPTH];
} lstm_encoder;

/* Adds the encoder's weights to `set`. */
phylonn_status lstm_encoder_declare(phylonn_context *ctx, parameter_set *set,
                                    lstm_encoder *encoder);

/* Returns the GELU of the top layer's last state, with a row for each tree. */
tensor *lstm_encode(tape *t, const lstm_encoder *encoder, const example_batch *batch);

#endif
