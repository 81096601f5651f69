/* The compact BayesNJ. Its encoder is computed, by likelihood; two small networks learn which
 * clades are sisters and how long the edges are. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_COMPACT_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_COMPACT_H

#include "sequence/infer/compact/features.h"
#include "sequence/infer/network/network.h"

enum { MOST_HIDDEN = 8, ANSWER_OUTPUTS = 2, LENGTH_OUTPUTS = 3 };

typedef struct perceptron {
    int64_t inputs, depth;
    linear_layer input, hidden[MOST_HIDDEN], output;
} perceptron;

typedef struct compact_layout {
    perceptron answers; /* the logits of no and yes */
    perceptron lengths; /* a mixture of one normal */
} compact_layout;

/* Runs a perceptron on `rows` rows of features, and returns its outputs. */
tensor *perceptron_forward(tape *t, const perceptron *net, const float *features, int64_t rows);

/* Trains both perceptrons on alignments from `source`. */
phylonn_status compact_train(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             const evolver *source, phylonn_sequence_network *net);

/* Gives the sink the best tree, and then `count` samples from the posterior. */
phylonn_status compact_trees(phylonn_context *ctx, const phylonn_sequence_network *net,
                             const phylonn_alignment *alignment, uint64_t seed, int64_t count,
                             leaf_tree_sink sink);

/* Computes the log probability of a binary tree's topology, plus the log density of its lengths if
 * it has any. */
phylonn_status compact_log_probability(phylonn_context *ctx, const phylonn_sequence_network *net,
                                       const phylonn_alignment *alignment, const leaf_tree *tree,
                                       double *out);

/* A network at work on one alignment. Zero it, and then set `net` and build `g`. */
typedef struct compact_reading {
    const phylonn_sequence_network *net;
    guide g;
    tape t;
    device_view weights;
    float *features;
} compact_reading;

/* Runs `part` on that many rows of the reading's `features`. The outputs last until the next
 * run. */
phylonn_status compact_run(phylonn_context *ctx, compact_reading *reading, const perceptron *part,
                           int64_t rows, const float **outputs);

#endif
