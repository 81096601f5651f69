/* The losses of every epoch so far: a JSON array of [network, epoch, training, validation]. */
#ifndef PHYLONN_NN_HISTORY_H
#define PHYLONN_NN_HISTORY_H

#include "core/metadata.h"
#include "nn/trainer.h"

/* Appends one epoch of the network `network_name`. */
phylonn_status history_add(phylonn_context *ctx, json_t *history, const char *network_name,
                           int64_t epoch, double training_loss, double validation_loss);

/* Returns how many epochs that network has run, and which was its best. */
training_result history_result(const json_t *history, const char *network_name);

/* Makes a table, with a row for each epoch, of the history in a weight file's metadata. */
phylonn_status history_table(phylonn_context *ctx, const json_t *metadata, phylonn_table **out);

#endif
