/* What the commands that train have in common: the checkpoint's place, its seed and its fate. */
#ifndef PHYLONN_CLI_TRAINING_RUN_H
#define PHYLONN_CLI_TRAINING_RUN_H

#include "results.h"

/* Calls `train` with the checkpoint beside the output, unless another is named. */
int training_run(phylonn_context *ctx, arguments *args,
                 int (*train)(phylonn_context *ctx, arguments *args));

/* Chooses the seed: the one given, that of the checkpoint that is resumed, or a fresh one. */
phylonn_status training_seed(phylonn_context *ctx, const arguments *args, uint64_t *seed);

/* Writes the losses of each epoch to `log`, and frees them. `status` is that of getting them. */
phylonn_status training_write_log(results *log, phylonn_status status, phylonn_table *history);

/* Closes the summary, and deletes the checkpoint or says how to go on from it. Returns the exit
 * status. */
int training_finish(results *summary, const arguments *args, phylonn_status status);

#endif
