/* What the commands that train have in common: their files, and the checkpoint's seed and fate. */
#ifndef PHYLONN_CLI_TRAINING_RUN_H
#define PHYLONN_CLI_TRAINING_RUN_H

#include "session.h"

/* Opens every output before the work, so that a bad path costs no training. It puts the checkpoint
 * beside the weights, unless another is named. */
phylonn_status training_open(session *s, arguments *args);

/* Chooses the seed: the one given, that of the checkpoint that is resumed, or a fresh one. */
phylonn_status training_seed(phylonn_context *ctx, const arguments *args, uint64_t *seed);

/* Saves the network, and the losses of each epoch if --log asks for them. */
phylonn_status training_save(session *s);

/* Deletes the checkpoint, or says how to go on from it. */
void training_conclude(const arguments *args, phylonn_status status);

#endif
