/* What the commands that train have in common: the checkpoint's place, its seed and its fate. */
#ifndef PHYLONN_CLI_TRAINING_RUN_H
#define PHYLONN_CLI_TRAINING_RUN_H

#include "results.h"

/* Call `train` with the checkpoint beside the output, unless another is named. */
int training_run(phylonn_context *ctx, arguments *args,
                 int (*train)(phylonn_context *ctx, arguments *args));

/* The seed given, that of the checkpoint, or a fresh one. */
phylonn_status training_seed(phylonn_context *ctx, const arguments *args, uint64_t *seed);

/* `status` is that of getting the history, which this frees. */
phylonn_status training_write_log(results *log, phylonn_status status, phylonn_table *history);

/* Close the summary, and delete the checkpoint or say how to go on from it. */
int training_finish(results *summary, const arguments *args, phylonn_status status);

#endif
