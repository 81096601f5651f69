/* Runs an estimator on a batch of clades, and decides which of its answers can be trusted. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_INFERENCE_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_INFERENCE_H

#include "diversification/methods/method.h"
#include "diversification/methods/network/estimator.h"

enum { INFERENCE_BATCH = TYPICAL_BATCH };

/* As a level, this asks only for the outputs. They are then neither summarised nor judged. */
#define OUTPUTS_ONLY (-1.0)

/* One thread's memory for one estimator. It is empty when it is all 0. */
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

/* Makes a guess for each of at most INFERENCE_BATCH clades, and passes over those that have no
 * tree. A guess does not depend on the other clades in the batch. */
phylonn_status infer_clades(phylonn_context *ctx, const phylonn_estimator *estimator,
                            const clade_data *clades, int64_t count, double level,
                            inference_scratch *scratch, network_guess *results);

/* Adds to `note` anything that limits this estimator's answer for the tree. */
void note_network(phylonn_context *ctx, const phylonn_estimator *estimator, const chronogram *dated,
                  text_buffer *note);

#endif
