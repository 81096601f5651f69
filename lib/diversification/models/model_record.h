/* Records a model and its prior in a file's metadata, so that the file never depends on the
 * library's priors, nor on the program that defined the model. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_MODEL_RECORD_H
#define PHYLONN_DIVERSIFICATION_MODELS_MODEL_RECORD_H

#include "core/metadata.h"
#include "diversification/models/model.h"

/* Writes a model's name, and its variant, its classes or a user's parameters if it has any. */
phylonn_status model_record(phylonn_context *ctx, json_t *metadata, const phylonn_model *model);

/* Writes a prior's name and its whole definition. */
phylonn_status prior_record(phylonn_context *ctx, json_t *metadata, const phylonn_model *model,
                            const prior_definition *prior, const char *name);

/* Creates the model that the metadata describe. A user's model comes back without its simulator. */
phylonn_status model_restore(phylonn_context *ctx, const json_t *metadata, phylonn_model **model);

/* Reads the prior of that model. Fails with PHYLONN_ERR_FORMAT if it is damaged. */
phylonn_status prior_restore(phylonn_context *ctx, const json_t *metadata,
                             const phylonn_model *model, prior_definition *prior);

#endif
