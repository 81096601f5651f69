/* The models whose lineages differ: their parameters and priors. Each is a case of the process in
 * rates.h. `shifts` averages the first three, and `traits` compares the last two. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_MODELS_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_MODELS_H

#include "diversification/lineages/rates.h"
#include "diversification/models/lineage_names.h"
#include "diversification/models/model.h"

/* The usual numbers of hidden classes, without a trait and with one, and the steps between them. */
enum { SHIFT_CLASSES = 15, TRAIT_CLASSES = 7 };
#define SHIFT_STEP (1.0 / 3)
#define TRAIT_STEP 0.5

/* The values of two parameters in the models that do not estimate them. */
#define USUAL_SPREAD 0.9
#define USUAL_COUPLING 0.5

/* A trait of more states than this has one rate of change into each state, whatever the state that
 * it comes from. */
enum { MOST_STATES_WITH_ALL_RATES = 3 };

/* Creates an instance of a model. `traits` is the number of the trait's states and `classes` is
 * that of the hidden classes. The models without a trait ignore both. */
phylonn_status lineage_model_open(phylonn_context *ctx, lineage_kind kind, int traits, int classes,
                                  phylonn_model **out);

/* Returns the states of such a model. */
state_grid lineage_model_grid(const phylonn_model *model);

/* Computes the rates of the process from such a model's parameters. */
void lineage_model_rates(const phylonn_model *model, const double *parameters, state_rates *rates);

#endif
