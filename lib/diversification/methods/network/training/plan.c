/* How each member is trained: the presets' recipes, and the options that replace them. */
#include "core/options.h"
#include "diversification/methods/network/training/fit.h"

enum { MAX_EPOCHS = 10000, MAX_BATCH = 1 << 16, LTT_CHUNK = 128 };

typedef struct recipe {
    int64_t batch, epochs, patience;
    double learning_rate;
} recipe;

static recipe preset_recipe(const network_design *design, int member, tree_kind kind)
{
    const architecture *form = design->architecture;
    if (form->members[member] == ENCODER_LTT) return (recipe){512, 12, 10, 0.002};
    if (!design->is_paper)
        return (recipe){32, form->members[member] == ENCODER_DNN ? 30 : 6, 10, 0.005};
    bool boosts = design_boosts(design);
    if (boosts && member > 0) return (recipe){256, 99, 0, 0.001};
    return (recipe){kind == TREE_COMPLETE ? 16 : 64, boosts ? 40 : 50, 0, 0.001};
}

static phylonn_status check_ranges(phylonn_context *ctx, const training_task *plan)
{
    const struct {
        const char *name;
        double value, low, high;
    } ranges[] = {{"epochs", (double)plan->epochs, 1, MAX_EPOCHS},
                  {"patience", (double)plan->patience, 0, MAX_EPOCHS},
                  {"batch", (double)plan->batch, 1, MAX_BATCH},
                  {"the learning rate", plan->settings.learning_rate, 1e-9, 1},
                  {"the weight decay", plan->settings.weight_decay, 0, 1}};
    for (int64_t i = 0; i < COUNT_OF(ranges); i++)
        RETURN_IF_FAILED(options_require_between(ctx, ranges[i].name, ranges[i].value,
                                                 ranges[i].low, ranges[i].high));
    return PHYLONN_OK;
}

#define GIVEN_OR(given, preset) ((given) == PHYLONN_PRESET ? (preset) : (given))

phylonn_status plan_members(phylonn_context *ctx, const phylonn_train_options *options,
                            const network_design *design, tree_kind kind, training_task *plans)
{
    int chosen;
    RETURN_IF_FAILED(options_choose(ctx, "schedule", options->schedule, schedule_names, &chosen));
    for (int m = 0; m < design->architecture->member_count; m++) {
        recipe preset = preset_recipe(design, m, kind);
        unsigned encoders = design->architecture->members[m];
        training_task *plan = &plans[m];
        *plan = (training_task){
            .batch = GIVEN_OR(options->batch, preset.batch),
            .epochs = GIVEN_OR(options->epochs, preset.epochs),
            .patience = GIVEN_OR(options->patience, preset.patience),
            .seed = options->seed,
            .settings = {.plan = design->is_paper && !options->schedule ? SCHEDULE_CONSTANT
                                                                        : (schedule)chosen,
                         .learning_rate = GIVEN_OR(options->learning_rate, preset.learning_rate),
                         .weight_decay = options->weight_decay,
                         .beta1 = 0.9,
                         .beta2 = design->is_paper ? 0.999 : 0.99,
                         .epsilon = 1e-8,
                         .max_norm = design->is_paper ? 0 : 2}};
        plan->chunk = encoders == ENCODER_LTT ? LTT_CHUNK : plan->batch;
        RETURN_IF_FAILED(check_ranges(ctx, plan));
        if (plan->batch == 1 && encoders & ENCODER_DNN)
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the dnn needs a batch of 2 trees or more");
    }
    return PHYLONN_OK;
}
