/* The names of the models in lineages/. They are kept here so that a command which takes only the
 * other models can tell a user which command fits them. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_LINEAGE_NAMES_H
#define PHYLONN_DIVERSIFICATION_MODELS_LINEAGE_NAMES_H

typedef enum lineage_kind {
    MODEL_UNIFORM,
    MODEL_JUMPS,
    MODEL_DRIFT,
    MODEL_INDEPENDENT,
    MODEL_DEPENDENT,
    LINEAGE_KINDS
} lineage_kind;

/* The models' names, ended by NULL. */
extern const char *const lineage_model_names[LINEAGE_KINDS + 1];

/* Returns the model of this name, or LINEAGE_KINDS if there is none. `name` may be NULL. */
lineage_kind lineage_kind_named(const char *name);

/* Returns the name of the command that fits a model. */
static inline const char *lineage_model_command(lineage_kind kind)
{
    return kind >= MODEL_INDEPENDENT ? "traits" : "shifts";
}

#endif
