/* The preset recipe of each member of an estimator. */
#include "diversification/methods/network/training/fit.h"
#include "nn/recipe.h"

enum { LTT_CHUNK = 128 };

static training_recipe preset_recipe(const network_design *design, int member, tree_kind kind)
{
    const unsigned encoders = design->architecture->members[member];
    if (encoders == ENCODER_LTT)
        return (training_recipe){
            .batch = 512, .epochs = 12, .patience = 10, .learning_rate = 0.002};
    if (!design->is_paper) {
        const int64_t epochs = encoders == ENCODER_DNN ? 30 : 6;
        return (training_recipe){
            .batch = 32, .epochs = epochs, .patience = 10, .learning_rate = 0.005};
    }
    const bool boosts = design_boosts(design);
    if (boosts && member > 0)
        return (training_recipe){.batch = 256, .epochs = 99, .learning_rate = 0.001};
    return (training_recipe){.batch = kind == TREE_COMPLETE ? 16 : 64,
                             .epochs = boosts ? 40 : 50,
                             .learning_rate = 0.001};
}

phylonn_status plan_members(phylonn_context *ctx, const phylonn_train_options *options,
                            const network_design *design, tree_kind kind, training_task *plans)
{
    int chosen;
    RETURN_IF_FAILED(options_choose(ctx, "schedule", options->schedule, schedule_names, &chosen));
    const training_recipe given = {options->epochs, options->batch, options->patience,
                                   options->learning_rate, options->weight_decay};
    for (int m = 0; m < design->architecture->member_count; m++) {
        training_task *plan = &plans[m];
        RETURN_IF_FAILED(
            recipe_plan(ctx, given, preset_recipe(design, m, kind), options->seed, plan));
        if (design->is_paper) { /* a constant rate, and no clipping */
            plan->settings.plan = SCHEDULE_CONSTANT;
            plan->settings.beta2 = 0.999;
            plan->settings.max_norm = 0;
        }
        if (options->schedule) plan->settings.plan = (schedule)chosen;
        const unsigned encoders = design->architecture->members[m];
        plan->chunk = encoders == ENCODER_LTT ? LTT_CHUNK : plan->batch;
        if (plan->batch == 1 && encoders & ENCODER_DNN)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the dnn needs a batch of 2 trees or more");
    }
    return PHYLONN_OK;
}
