/* The training loop around a sequence network, with its checkpoints and its record. */
#ifndef PHYLONN_SEQUENCE_INFER_NETWORK_FIT_H
#define PHYLONN_SEQUENCE_INFER_NETWORK_FIT_H

#include "nn/trainer.h"
#include "sequence/infer/network/network.h"

/* A kind's defaults for the options of the same names. */
typedef struct sequence_recipe {
    int64_t count, epochs, batch;
    double learning_rate;
} sequence_recipe;

/* Check the options, and fill the task's counts, batch, epochs, seed and settings. */
phylonn_status sequence_plan(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             sequence_recipe preset, training_task *task);

/* Run a complete task. This sets its `after_epoch`. */
phylonn_status sequence_fit(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            training_task task, phylonn_sequence_network *net);

/* Add the loss of one alignment, whose true tree is rooted. */
typedef void (*alignment_loss)(tape *t, const phylonn_sequence_network *net,
                               const phylonn_alignment *alignment, const leaf_tree *tree);

/* Plan and fit, simulating each alignment whenever it is needed. `work` is a forward pass's
 * multiply-adds. */
phylonn_status sequence_fit_alignments(phylonn_context *ctx,
                                       const phylonn_train_sequences_options *options,
                                       const evolver *source, sequence_recipe preset,
                                       alignment_loss add_loss, double work,
                                       phylonn_sequence_network *net);

#endif
