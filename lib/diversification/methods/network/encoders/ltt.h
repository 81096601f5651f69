/* The `ltt` encoder: residual GELU layers on the features of the lineages through time. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_LTT_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_LTT_H

#include "diversification/methods/network/encoders/batch.h"
#include "nn/linear.h"

enum { LTT_MAX_DEPTH = 16 };

typedef struct ltt_encoder {
    int64_t features, width, depth; /* The caller sets these. */
    linear_layer input, hidden[LTT_MAX_DEPTH];
} ltt_encoder;

/* Adds the encoder's weights to `set`. */
phylonn_status ltt_declare(phylonn_context *ctx, parameter_set *set, ltt_encoder *encoder);

/* Returns `width` numbers for each tree. */
tensor *ltt_encode(tape *t, const ltt_encoder *encoder, const example_batch *batch);

#endif
