/* Training a sequence network, and recording that training in its metadata. */
#ifndef PHYLONN_SEQUENCE_INFER_NETWORK_FIT_H
#define PHYLONN_SEQUENCE_INFER_NETWORK_FIT_H

#include "nn/checkpoint.h"
#include "nn/recipe.h"
#include "sequence/infer/network/network.h"

/* The number of training alignments and the recipe that a kind of network has by default. */
typedef struct sequence_preset {
    int64_t count;
    training_recipe recipe;
} sequence_preset;

/* Checks the options, and fills all of the task but its `add_losses` and `shared`. */
phylonn_status sequence_plan(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             sequence_preset preset, training_task *task);

/* Trains the network on a task that is complete. `point` holds the state of the run meanwhile, so
 * that the task can read its epoch. */
phylonn_status sequence_fit(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            training_task task, phylonn_sequence_network *net, checkpoint *point);

/* Adds the loss of one alignment to the tape. `tree` is the true tree, which is rooted. */
typedef void (*alignment_loss)(tape *t, const phylonn_sequence_network *net,
                               const phylonn_alignment *alignment, const leaf_tree *tree);

/* Plans a task and trains on it, simulating each alignment whenever it is needed. `work` is the
 * number of multiply-adds in one forward pass. */
phylonn_status sequence_fit_alignments(phylonn_context *ctx,
                                       const phylonn_train_sequences_options *options,
                                       const evolver *source, sequence_preset preset,
                                       alignment_loss add_loss, double work,
                                       phylonn_sequence_network *net);

#endif
