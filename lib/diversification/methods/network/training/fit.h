/* Trains an estimator's members, one after another. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TRAINING_FIT_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_TRAINING_FIT_H

#include "diversification/methods/network/training/corpus.h"
#include "nn/trainer.h"

/* Sets each member's batch, epochs, patience, seed and optimiser. */
phylonn_status plan_members(phylonn_context *ctx, const phylonn_train_options *options,
                            const network_design *design, tree_kind kind, training_task *plans);

/* Trains the members on a prepared corpus. Boosting overwrites the corpus's targets with
 * residuals. */
phylonn_status fit_members(phylonn_context *ctx, const phylonn_train_options *options,
                           const training_task *plans, corpus *data, phylonn_estimator *estimator);

#endif
