/* A recipe is the settings of a training that a user can choose. Each architecture has a preset
 * recipe, and the user's options replace parts of it. */
#ifndef PHYLONN_NN_RECIPE_H
#define PHYLONN_NN_RECIPE_H

#include "nn/trainer.h"

/* The fields mean what those of training_task do. */
typedef struct training_recipe {
    int64_t epochs, batch, patience;
    double learning_rate, weight_decay;
} training_recipe;

/* Evaluates to an option's value, or to `preset` if the user left that option alone. */
#define GIVEN_OR(given, preset) ((given) == PHYLONN_PRESET ? (preset) : (given))

/* Starts a task from the recipe `given`, in which a field of PHYLONN_PRESET takes the preset's
 * value, and fails if a value is out of range. The weight decay has no preset. The optimiser is
 * AdamW, with one cycle of the learning rate and with clipped gradients. */
phylonn_status recipe_plan(phylonn_context *ctx, training_recipe given, training_recipe preset,
                           uint64_t seed, training_task *task);

#endif
