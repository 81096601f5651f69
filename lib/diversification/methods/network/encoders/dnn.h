/* The `dnn` encoder of Qin et al. (2024), on the 54 statistics. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_DNN_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_DNN_H

#include "diversification/methods/network/encoders/batch.h"
#include "nn/layers.h"

enum { DNN_MAX_DEPTH = MAX_CONCATENATED };

typedef struct dnn_encoder {
    /* The caller sets these. The last block has half the width. */
    int64_t width, depth;
    double dropout;
    clade_facts facts;
    int64_t outputs;
    linear_layer layers[DNN_MAX_DEPTH];
    norm_layer norms[DNN_MAX_DEPTH];
} dnn_encoder;

phylonn_status dnn_declare(phylonn_context *ctx, parameter_set *set, dnn_encoder *encoder);

/* What is standardised: the statistics span many powers of ten. An undefined one stays NaN. */
void dnn_compress(const example *one, float compressed[STATISTIC_COUNT]);

/* The outputs of all the blocks, side by side. */
tensor *dnn_encode(tape *t, const dnn_encoder *encoder, const example_batch *batch);

#endif
