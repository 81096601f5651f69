/* The compact network's layers. */
#include "sequence/infer/compact/compact.h"

#include <stdio.h>

enum { USUAL_WIDTH = 64, USUAL_DEPTH = 2, MOST_WIDTH = 1024 };

static phylonn_status design(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             json_t *metadata)
{
    if (options->heads != PHYLONN_PRESET || options->pair_width != PHYLONN_PRESET ||
        options->outer_width != PHYLONN_PRESET || options->lengths || options->loss ||
        options->fresh)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the only sizes of the architecture compact are its width and depth, and "
                        "it does not take the options lengths, loss or fresh");
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "feature_version", FEATURE_VERSION));
    RETURN_IF_FAILED(sequence_size_record(ctx, metadata, "width", options->width, USUAL_WIDTH));
    return sequence_size_record(ctx, metadata, "depth", options->depth, USUAL_DEPTH);
}

static phylonn_status declare(phylonn_context *ctx, parameter_set *set, const char *part,
                              int64_t width, int64_t outputs, perceptron *net)
{
    char name[PARAMETER_NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s.input", part);
    RETURN_IF_FAILED(linear_declare(ctx, set, name, net->inputs, width, 1, &net->input));
    for (int i = 0; i < net->depth; i++) {
        (void)snprintf(name, sizeof name, "%s.hidden.%d", part, i);
        RETURN_IF_FAILED(linear_declare(ctx, set, name, width, width, 1, &net->hidden[i]));
    }
    (void)snprintf(name, sizeof name, "%s.output", part);
    return linear_declare(ctx, set, name, width, outputs, 0.1F, &net->output);
}

static phylonn_status build(phylonn_context *ctx, phylonn_sequence_network *net)
{
    int64_t version, width, depth;
    RETURN_IF_FAILED(
        sequence_size_restore(ctx, net->metadata, "feature_version", FEATURE_VERSION, &version));
    RETURN_IF_FAILED(sequence_size_restore(ctx, net->metadata, "width", MOST_WIDTH, &width));
    RETURN_IF_FAILED(sequence_size_restore(ctx, net->metadata, "depth", MOST_HIDDEN, &depth));
    compact_layout *layout = net->layout;
    *layout = (compact_layout){{.inputs = QUESTION_FEATURES, .depth = depth},
                               {.inputs = EDGE_FEATURES, .depth = depth}};
    RETURN_IF_FAILED(
        declare(ctx, &net->parameters, "answers", width, ANSWER_OUTPUTS, &layout->answers));
    return declare(ctx, &net->parameters, "lengths", width, LENGTH_OUTPUTS, &layout->lengths);
}

tensor *perceptron_forward(tape *t, const perceptron *net, const float *features, int64_t rows)
{
    tensor *x = linear(t, net->input, tape_input(t, features, rows, net->inputs));
    for (int64_t i = 0; i < net->depth; i++) x = linear_gelu(t, net->hidden[i], x, x);
    return linear(t, net->output, x);
}

phylonn_status compact_run(phylonn_context *ctx, compact_reading *reading, const perceptron *part,
                           int64_t rows, const float **outputs)
{
    const parameter_set *parameters = &reading->net->parameters;
    tape *t = &reading->t;
    RETURN_IF_FAILED(tape_open_with_weights(ctx, parameters, t, &reading->weights));
    tape_begin(ctx, t, parameters, reading->weights.data, NULL, 0);
    return tape_read(t, perceptron_forward(t, part, reading->features, rows), outputs);
}

const sequence_kind compact_kind = {.name = "compact",
                                    .layout_size = sizeof(compact_layout),
                                    .design = design,
                                    .build = build,
                                    .train = compact_train,
                                    .trees = compact_trees,
                                    .log_probability = compact_log_probability};
