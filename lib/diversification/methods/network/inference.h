/* One estimator applied to a batch of trees. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_INFERENCE_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_INFERENCE_H

#include "diversification/methods/method.h"
#include "diversification/methods/network/estimator.h"

enum { INFERENCE_BATCH = TYPICAL_BATCH };

/* One thread's workspace for one estimator. Start from {0}. */
typedef struct inference_scratch {
    tape t;
    device_view weights[MAX_MEMBERS];
    example_builder builder;
    text_buffer examples;
    float *outputs;
    draw_set draws;
    likelihood data;
} inference_scratch;

void inference_scratch_release(inference_scratch *scratch);

/* Up to INFERENCE_BATCH clades. An answer does not depend on the others in the batch. */
phylonn_status infer_clades(phylonn_context *ctx, const phylonn_estimator *estimator,
                            const clade_data *clades, int64_t count, double level,
                            inference_scratch *scratch, network_guess *results);

/* Add to `note` what limits this estimator's answer for the tree. */
void note_network(phylonn_context *ctx, const phylonn_estimator *estimator, const chronogram *dated,
                  text_buffer *note);

#endif
