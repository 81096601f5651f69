/* The `lstm` encoder of Qin et al. (2024), on the branching times from the crown to the present. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_LSTM_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_LSTM_H

#include "diversification/methods/network/encoders/batch.h"
#include "nn/lstm.h"

enum { LSTM_MAX_DEPTH = 16, LSTM_MEMORY_STEPS = 1000 };

typedef struct lstm_encoder {
    /* The caller sets these. */
    int64_t width, depth;
    double dropout;
    bool is_published;
    clade_facts facts;
    lstm_layer layers[LSTM_MAX_DEPTH];
} lstm_encoder;

phylonn_status lstm_encoder_declare(phylonn_context *ctx, parameter_set *set,
                                    lstm_encoder *encoder);

/* GELU of the top layer's last state. */
tensor *lstm_encode(tape *t, const lstm_encoder *encoder, const example_batch *batch);

#endif
