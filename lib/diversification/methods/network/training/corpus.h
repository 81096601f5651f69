/* The examples of a training run, and what is measured on them before the networks are trained. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TRAINING_CORPUS_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TRAINING_CORPUS_H

#include "diversification/dataset/store.h"
#include "diversification/methods/network/estimator.h"

/* The examples and their targets. It is empty when it is all 0. */
typedef struct corpus {
    example_store store; /* The training examples, and then the validation examples. */
    int64_t training_count, most_tips, all_tips;
    float *targets;   /* What the network should predict, with a row for each example. */
    float *whitening; /* The map of whitening_fit() if the encoder is `ltt`, and otherwise NULL. */
} corpus;

void corpus_release(corpus *data);

/* Counts the examples' tips, and sets `prior` to that of the header. Whatever the header does not
 * state is measured from the examples. */
phylonn_status corpus_survey(phylonn_context *ctx, corpus *data, const dataset_header *header,
                             prior_definition *prior);

/* Adds the crown ages of the examples to `ages`. */
phylonn_status corpus_ages(phylonn_context *ctx, const corpus *data, known_ages *ages);

/* Makes the targets, and fits the estimator's scalings and its tests for unfamiliar trees. */
phylonn_status corpus_prepare(phylonn_context *ctx, corpus *data, uint64_t seed,
                              phylonn_estimator *estimator);

/* Returns the examples numbered in `samples`, with the parts that `net` reads. They lie in the
 * tape's memory, and the tape has the status of any failure. */
example_batch corpus_batch(tape *t, const corpus *data, const phylonn_estimator *estimator,
                           const neural_net *net, const int64_t *samples, int64_t count);

#endif
