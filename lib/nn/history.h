/* The losses of every epoch so far: a JSON array of [network, epoch, training, validation]. */
#ifndef PHYLONN_NN_HISTORY_H
#define PHYLONN_NN_HISTORY_H

#include "core/metadata.h"
#include "nn/trainer.h"

phylonn_status history_add(phylonn_context *ctx, json_t *history, const char *network_name,
                           int64_t epoch, double training_loss, double validation_loss);

/* Where that network's training stands. */
training_result history_result(const json_t *history, const char *network_name);

/* That which `metadata` hold, as a row for each epoch. */
phylonn_status history_table(phylonn_context *ctx, const json_t *metadata, phylonn_table **out);

#endif
