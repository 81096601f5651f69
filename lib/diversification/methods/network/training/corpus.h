/* The examples of a training run, and all that is learnt from them before any network is. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TRAINING_CORPUS_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TRAINING_CORPUS_H

#include "diversification/dataset/store.h"
#include "diversification/methods/network/estimator.h"

/* Start from {0}. */
typedef struct corpus {
    example_store store; /* the validation examples come last */
    int64_t training_count, most_tips, all_tips;
    float *targets;   /* a row for each example */
    float *whitening; /* for `ltt` */
} corpus;

void corpus_release(corpus *data);

/* Set the sizes, and complete `prior` with whatever its header does not say. */
phylonn_status corpus_survey(phylonn_context *ctx, corpus *data, const dataset_header *header,
                             prior_definition *prior);

/* Add the crown ages of the examples to `ages`. */
phylonn_status corpus_ages(phylonn_context *ctx, const corpus *data, known_ages *ages);

/* Make the targets, and fit the estimator's scalings and its tests of what is familiar. */
phylonn_status corpus_prepare(phylonn_context *ctx, corpus *data, uint64_t seed,
                              phylonn_estimator *estimator);

/* These examples as `net` reads them, in the tape's memory. */
example_batch corpus_batch(tape *t, const corpus *data, const phylonn_estimator *estimator,
                           const neural_net *net, const int64_t *samples, int64_t count);

#endif
