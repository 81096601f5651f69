/* A model and its prior as a file records them, so that the file never depends on the library's
 * priors, nor on the program that defined the model. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_MODEL_RECORD_H
#define PHYLONN_DIVERSIFICATION_MODELS_MODEL_RECORD_H

#include "core/metadata.h"
#include "diversification/models/model.h"

phylonn_status model_record(phylonn_context *ctx, json_t *metadata, const phylonn_model *model);
phylonn_status prior_record(phylonn_context *ctx, json_t *metadata, const phylonn_model *model,
                            const prior_definition *prior, const char *name);

/* A user's model comes back without its simulator. */
phylonn_status model_restore(phylonn_context *ctx, const json_t *metadata, phylonn_model **model);
phylonn_status prior_restore(phylonn_context *ctx, const json_t *metadata,
                             const phylonn_model *model, prior_definition *prior);

#endif
