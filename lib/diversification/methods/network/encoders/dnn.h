/* The `dnn` encoder of Qin et al. (2024), on the 54 statistics. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_DNN_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_DNN_H

#include "diversification/methods/network/encoders/batch.h"
#include "nn/layers.h"

enum { DNN_MAX_DEPTH = MAX_CONCATENATED };

/* A stack of blocks, each with a linear layer, GELU, dropout and batch normalisation. */
typedef struct dnn_encoder {
    /* The caller sets these four fields. The last block has half the width. */
    int64_t width, depth;
    double dropout;
    clade_facts facts;
    int64_t outputs;
    linear_layer layers[DNN_MAX_DEPTH];
    norm_layer norms[DNN_MAX_DEPTH];
} dnn_encoder;

/* Adds the encoder's weights to `set`, and fills in its other fields. */
phylonn_status dnn_declare(phylonn_context *ctx, parameter_set *set, dnn_encoder *encoder);

/* Takes the asinh of each statistic, because they span many powers of ten. The results are what is
 * standardised. An undefined statistic stays NaN. */
void dnn_compress(const example *item, float compressed[STATISTIC_COUNT]);

/* Returns the outputs of all the blocks side by side, with a row for each tree. */
tensor *dnn_encode(tape *t, const dnn_encoder *encoder, const example_batch *batch);

#endif
