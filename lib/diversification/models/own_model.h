/* A model that the user brings: names for its parameters and, from C, a simulator. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_OWN_MODEL_H
#define PHYLONN_DIVERSIFICATION_MODELS_OWN_MODEL_H

#include "diversification/models/model.h"

/* The most parameters that a network's posterior can cover. */
enum { MAX_OWN_PARAMETERS = 16 };

/* The `settings` of a user's model. */
typedef struct own_simulator {
    phylonn_simulator simulate;
    void *user;
    double age; /* The crown age of its trees, in the user's unit of time. */
} own_simulator;

/* Returns the user's simulator, or NULL if the model is built in or is known only by its trees. */
static inline const own_simulator *own_simulator_of(const phylonn_model *model)
{
    return model->type->is_users ? model->settings : NULL;
}

/* Creates a user's model that has no parameters yet. `name` may be NULL. */
phylonn_status own_model_begin(phylonn_context *ctx, const char *name, phylonn_model **out);

/* Appends a parameter, after checking its name. */
phylonn_status own_model_add(phylonn_context *ctx, phylonn_model *model, const char *parameter,
                             quantity_kind kind);

/* Marks parameters as rates or as durations, from two lists of names. Either list may be NULL or
 * "none". */
phylonn_status own_model_set_units(phylonn_context *ctx, phylonn_model *model, const char *rates,
                                   const char *durations);

#endif
