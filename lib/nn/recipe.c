#include "nn/recipe.h"

#include "core/options.h"

enum { MAX_EPOCHS = 10000, MAX_BATCH = 1 << 16 };

phylonn_status recipe_plan(phylonn_context *ctx, training_recipe given, training_recipe preset,
                           uint64_t seed, training_task *task)
{
    const double rate = GIVEN_OR(given.learning_rate, preset.learning_rate);
    *task = (training_task){.batch = GIVEN_OR(given.batch, preset.batch),
                            .epochs = GIVEN_OR(given.epochs, preset.epochs),
                            .patience = GIVEN_OR(given.patience, preset.patience),
                            .seed = seed,
                            .settings = {.plan = SCHEDULE_ONE_CYCLE,
                                         .learning_rate = rate,
                                         .weight_decay = given.weight_decay,
                                         .beta1 = 0.9,
                                         .beta2 = 0.99,
                                         .epsilon = 1e-8,
                                         .max_norm = 2}};
    RETURN_IF_FAILED(options_require_between(ctx, "epochs", (double)task->epochs, 1, MAX_EPOCHS));
    RETURN_IF_FAILED(
        options_require_between(ctx, "patience", (double)task->patience, 0, MAX_EPOCHS));
    RETURN_IF_FAILED(options_require_between(ctx, "batch", (double)task->batch, 1, MAX_BATCH));
    RETURN_IF_FAILED(options_require_between(ctx, "the learning rate", rate, 1e-9, 1));
    return options_require_between(ctx, "the weight decay", given.weight_decay, 0, 1);
}
