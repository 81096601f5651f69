/* A model that the user brings: names for its parameters and, from C, a simulator. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_OWN_MODEL_H
#define PHYLONN_DIVERSIFICATION_MODELS_OWN_MODEL_H

#include "diversification/models/model.h"

/* One without parameters. `name` may be NULL. */
phylonn_status own_model_begin(phylonn_context *ctx, const char *name, phylonn_model *model);

phylonn_status own_model_add(phylonn_context *ctx, phylonn_model *model, const char *parameter,
                             quantity_kind kind);

/* Mark the parameters in two lists of names, either of which may be NULL or "none". */
phylonn_status own_model_set_units(phylonn_context *ctx, phylonn_model *model, const char *rates,
                                   const char *durations);

#endif
