#include "diversification/methods/network/design.h"

#include "core/options.h"
#include "nn/recipe.h"

enum { GNN = ENCODER_GNN, DNN = ENCODER_DNN, LSTM = ENCODER_LSTM, LTT = ENCODER_LTT };

/* Each head has a bit, above those of the encoders. */
enum { USED_BY_POINT = 16, USED_BY_POSTERIOR = USED_BY_POINT << HEAD_POSTERIOR };

static const architecture architectures[] = {
    {"ltt", COMBINE_SUM, 1, {LTT}},
    {"gnn", COMBINE_SUM, 1, {GNN}},
    {"dnn", COMBINE_SUM, 1, {DNN}},
    {"lstm", COMBINE_SUM, 1, {LSTM}},
    {"bag-mean", COMBINE_MEAN, 3, {GNN, DNN, LSTM}},
    {"bag-median", COMBINE_MEDIAN, 3, {GNN, DNN, LSTM}},
    {"bag-min", COMBINE_MINIMUM, 3, {GNN, DNN, LSTM}},
    {"bag-max", COMBINE_MAXIMUM, 3, {GNN, DNN, LSTM}},
    {"stack", COMBINE_SUM, 1, {GNN | DNN | LSTM}},
    {"boost-ss", COMBINE_SUM, 2, {GNN, DNN}},
    {"boost-bt", COMBINE_SUM, 2, {GNN, LSTM}},
    {"boost-ss-bt", COMBINE_SUM, 3, {GNN, DNN, LSTM}},
    {"boost-bt-ss", COMBINE_SUM, 3, {GNN, LSTM, DNN}},
};

static const char *const preset_names[] = {"compact", "paper", NULL};
static const char *const head_names[] = {"point", "posterior", "classes", NULL};

static const struct {
    const char *key;
    unsigned used_by;
    double low, high;
    double presets[2];
} settings[SETTING_COUNT] = {
    [LTT_WIDTH] = {"width", LTT, 1, 2048, {192, 192}},
    [LTT_DEPTH] = {"depth", LTT, 0, 16, {4, 4}},
    [GNN_WIDTH] = {"gnn_width", GNN, 4, 2048, {32, 256}},
    [GNN_DEPTH] = {"gnn_depth", GNN, 1, 6, {2, 2}},
    [DNN_WIDTH] = {"dnn_width", DNN, 2, 2048, {64, 64}},
    [DNN_DEPTH] = {"dnn_depth", DNN, 1, 16, {5, 5}},
    [LSTM_WIDTH] = {"lstm_width", LSTM, 1, 1024, {32, 64}},
    [LSTM_DEPTH] = {"lstm_depth", LSTM, 1, 16, {2, 1}},
    [READOUT_WIDTH] = {"readout_width", GNN | LSTM, 1, 2048, {64, 32}},
    [DROPOUT] = {"dropout", GNN | DNN | LSTM, 0, 0.9, {0, 0.5}},
    [POOLING_RATIO] = {"pooling_ratio", GNN, 0.001, 1, {0.25, 0.25}},
    [POOLED_NODES] = {"pooled_nodes", GNN, 0, 1e8, {64, 0}},
    [LINK_WEIGHT] = {"link_weight", GNN, 0, 1e12, {0, 1e5}},
    [ENTROPY_WEIGHT] = {"entropy_weight", GNN, 0, 1e6, {0, 0.1}},
    [HUBER_DELTA] = {"huber_delta", USED_BY_POINT, 1e-6, 1e6, {0.2, 1}},
    [COMPONENTS] = {"components", USED_BY_POSTERIOR, 1, MIXTURE_MAX_COMPONENTS, {8, 8}},
};

enum { PAPER_BOOSTING_LSTM_DEPTH = 5 };

phylonn_status architecture_find(phylonn_context *ctx, const char *name, const architecture **out)
{
    const char *names[COUNT_OF(architectures) + 1] = {0};
    for (int64_t i = 0; i < COUNT_OF(architectures); i++) names[i] = architectures[i].name;
    int index;
    phylonn_status status = options_choose(ctx, "architecture", name, names, &index);
    *out = &architectures[index];
    return status;
}

const char *member_name(unsigned encoders)
{
    const architecture *alone = architectures;
    while (alone->member_count > 1 || alone->members[0] != encoders) alone++;
    return alone->name;
}

unsigned design_encoders(const network_design *design)
{
    const unsigned *members = design->architecture->members;
    return members[0] | members[1] | members[2];
}

static bool is_used(const network_design *design, int which)
{
    const unsigned head = (unsigned)USED_BY_POINT << design->head;
    return settings[which].used_by & (design_encoders(design) | head);
}

static phylonn_status choose_form(phylonn_context *ctx, const char *architecture_name,
                                  const char *preset, const char *head, network_design *design)
{
    int chosen_preset, chosen_head;
    *design = (network_design){0};
    RETURN_IF_FAILED(architecture_find(ctx, architecture_name, &design->architecture));
    RETURN_IF_FAILED(options_choose(ctx, "preset", preset, preset_names, &chosen_preset));
    RETURN_IF_FAILED(options_choose(ctx, "head", head, head_names, &chosen_head));
    bool is_ltt = design_encoders(design) == LTT;
    design->is_paper = chosen_preset && !is_ltt;
    design->head = !head && is_ltt ? HEAD_POSTERIOR : (head_kind)chosen_head;
    if (design->head == HEAD_POINT || design->architecture->member_count == 1) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "the architecture %s combines estimates that have no intervals, so it cannot "
                    "have the %s head; use the architecture ltt, gnn, dnn, lstm or stack",
                    design->architecture->name, head_names[chosen_head]);
}

static phylonn_status set_value(phylonn_context *ctx, network_design *design, int which,
                                double value)
{
    if (!is_used(design, which)) return PHYLONN_OK;
    design->values[which] = value;
    return options_require_between(ctx, settings[which].key, value, settings[which].low,
                                   settings[which].high);
}

phylonn_status design_from_options(phylonn_context *ctx, const phylonn_train_options *options,
                                   network_design *design)
{
    RETURN_IF_FAILED(
        choose_form(ctx, options->architecture, options->preset, options->head, design));
    design->is_half = options->half;
    const double given[SETTING_COUNT] = {
        [LTT_WIDTH] = (double)options->width,
        [LTT_DEPTH] = (double)options->depth,
        [GNN_WIDTH] = (double)GIVEN_OR(options->gnn_width, options->width),
        [GNN_DEPTH] = (double)GIVEN_OR(options->gnn_depth, options->depth),
        [DNN_WIDTH] = (double)GIVEN_OR(options->dnn_width, options->width),
        [DNN_DEPTH] = (double)GIVEN_OR(options->dnn_depth, options->depth),
        [LSTM_WIDTH] = (double)GIVEN_OR(options->lstm_width, options->width),
        [LSTM_DEPTH] = (double)GIVEN_OR(options->lstm_depth, options->depth),
        [READOUT_WIDTH] = (double)options->readout_width,
        [DROPOUT] = options->dropout,
        [POOLING_RATIO] = options->pooling_ratio,
        [POOLED_NODES] = PHYLONN_PRESET,
        [LINK_WEIGHT] = options->link_weight,
        [ENTROPY_WEIGHT] = options->entropy_weight,
        [HUBER_DELTA] = options->huber_delta,
        [COMPONENTS] = (double)options->components};
    for (int i = 0; i < SETTING_COUNT; i++) {
        double preset = settings[i].presets[design->is_paper];
        if (i == LSTM_DEPTH && design->is_paper && design_boosts(design))
            preset = PAPER_BOOSTING_LSTM_DEPTH;
        RETURN_IF_FAILED(set_value(ctx, design, i, GIVEN_OR(given[i], preset)));
    }
    return PHYLONN_OK;
}

phylonn_status design_record(phylonn_context *ctx, json_t *metadata, const network_design *design)
{
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "architecture", "%s", design->architecture->name));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "head", "%s", head_names[design->head]));
    if (design_encoders(design) != LTT)
        RETURN_IF_FAILED(
            metadata_set(ctx, metadata, "preset", "%s", preset_names[design->is_paper]));
    if (design->is_imported) RETURN_IF_FAILED(metadata_set(ctx, metadata, "imported", "evonn"));
    if (design->reads_age) RETURN_IF_FAILED(metadata_set(ctx, metadata, "reads_age", "yes"));
    if (design->reads_recent) RETURN_IF_FAILED(metadata_set(ctx, metadata, "reads_recent", "yes"));
    if (design->is_half) RETURN_IF_FAILED(metadata_set(ctx, metadata, "precision", "half"));
    for (int i = 0; i < SETTING_COUNT; i++)
        if (is_used(design, i))
            RETURN_IF_FAILED(
                metadata_set_number(ctx, metadata, settings[i].key, design->values[i]));
    return PHYLONN_OK;
}

phylonn_status design_restore(phylonn_context *ctx, const json_t *metadata, network_design *design)
{
    RETURN_IF_FAILED(choose_form(ctx, metadata_text(metadata, "architecture"),
                                 metadata_text(metadata, "preset"), metadata_text(metadata, "head"),
                                 design));
    design->is_imported =
        metadata_is(metadata, "imported", "evonn") && design_encoders(design) == (GNN | LSTM);
    design->reads_age = metadata_is(metadata, "reads_age", "yes") && !design->is_imported;
    design->reads_recent =
        metadata_is(metadata, "reads_recent", "yes") && design_encoders(design) == LTT;
    design->is_half = metadata_is(metadata, "precision", "half");
    for (int i = 0; i < SETTING_COUNT; i++)
        RETURN_IF_FAILED(set_value(ctx, design, i, metadata_number(metadata, settings[i].key)));
    return PHYLONN_OK;
}
