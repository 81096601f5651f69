#include "nn/back_end_checks.h"

#include "nn/losses.h"

tensor *check_constants(tape *t, int64_t rows, int64_t columns)
{
    float *values = tape_host_memory(t, (size_t)(rows * columns) * sizeof *values);
    if (!values) return NULL;
    random_stream random = random_open(1, RANDOM_SHUFFLE, 0);
    for (int64_t i = 0; i < rows * columns; i++)
        values[i] = (float)(2 * random_uniform(&random) - 1);
    return tape_input(t, values, rows, columns);
}

static int64_t length_of(check_shape shape, int64_t index)
{
    return index == 0 ? shape.longest : 1 + (index - 1) * 7 % shape.longest;
}

static int64_t total_length(check_shape shape)
{
    int64_t total = 0;
    for (int64_t i = 0; i < shape.count; i++) total += length_of(shape, i);
    return total;
}

static int32_t *list_starts(tape *t, check_shape shape)
{
    int32_t *starts = tape_host_memory(t, (size_t)(shape.count + 1) * sizeof *starts);
    for (int64_t i = 0; starts && i <= shape.count; i++)
        starts[i] = i ? starts[i - 1] + (int32_t)length_of(shape, i - 1) : 0;
    return starts;
}

static phylonn_status declare_input(phylonn_context *ctx, check_network *net, int64_t rows,
                                    int64_t columns, int64_t *index)
{
    return parameters_declare(ctx, &net->set, "input", "", rows, columns, 1, index);
}

/* Dense graphs have `longest` nodes, and degrees on both sides of 1. */
static phylonn_status declare_graphs(phylonn_context *ctx, check_network *net, bool is_dense)
{
    check_shape shape = net->shape;
    int64_t rows = is_dense ? shape.count * shape.longest : 2 * total_length(shape) + shape.count;
    net->adjacency = -1;
    RETURN_IF_FAILED(declare_input(ctx, net, rows, shape.inputs, &net->x));
    RETURN_IF_FAILED(declare_input(ctx, net, rows, shape.outputs, &net->other));
    if (!is_dense) return PHYLONN_OK;
    RETURN_IF_FAILED(declare_input(ctx, net, rows, shape.longest, &net->adjacency));
    parameter *edges = &net->set.entries[net->adjacency];
    edges->initial_bound = edges->initial_centre = 1 / (float)shape.longest;
    return PHYLONN_OK;
}

/* In each tree, node k has the children 2k + 1 and 2k + 2. */
static graph_level make_level(tape *t, const check_network *net)
{
    tensor *x = tape_parameter(t, net->x);
    if (net->adjacency >= 0) return dense_level(t, tape_parameter(t, net->adjacency), x);
    int64_t count = net->shape.count, inner = total_length(net->shape);
    const int32_t *starts = list_starts(t, net->shape);
    int32_t *children = tape_host_memory(t, 2 * (size_t)inner * sizeof *children);
    int32_t *parents = tape_host_memory(t, (size_t)(2 * inner + count) * sizeof *parents);
    if (t->status != PHYLONN_OK) return (graph_level){0};
    for (int32_t tree = 0; tree < count; tree++) {
        int32_t first = starts[tree], size = starts[tree + 1] - first;
        parents[first] = -1;
        for (int32_t k = 1; k <= 2 * size; k++) {
            int32_t row = k < size ? first + k : (int32_t)inner + first + tree + k - size;
            parents[row] = first + (k - 1) / 2;
            children[2 * first + k - 1] = row;
        }
    }
    return tree_level(t, count, starts, children, parents, x);
}

static phylonn_status declare_sage(phylonn_context *ctx, check_network *net)
{
    check_shape shape = net->shape;
    RETURN_IF_FAILED(
        sage_declare(ctx, &net->set, "first", shape.inputs, shape.outputs, &net->sage[0]));
    RETURN_IF_FAILED(
        sage_declare(ctx, &net->set, "second", shape.outputs, shape.inputs, &net->sage[1]));
    RETURN_IF_FAILED(norm_declare(ctx, &net->set, "norm", shape.outputs, &net->norm));
    net->set.entries[net->norm.weight].initial_bound = 0.5F;
    return PHYLONN_OK;
}

static phylonn_status declare_trees(phylonn_context *ctx, check_network *net)
{
    RETURN_IF_FAILED(declare_graphs(ctx, net, false));
    return declare_sage(ctx, net);
}

static phylonn_status declare_dense(phylonn_context *ctx, check_network *net)
{
    RETURN_IF_FAILED(declare_graphs(ctx, net, true));
    return declare_sage(ctx, net);
}

/* The second layer reads a view, which a padded normalisation fills. */
static void run_sage(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
{
    graph_level level = make_level(t, net);
    int64_t rows = level.graphs.rows;
    tensor *whole = tape_tensor(t, rows, net->shape.outputs + 3, true);
    if (!whole) return;
    t->dev.kernels->zero(t->dev.session, whole->data, rows * whole->columns);
    tensor *view = batch_norm(t, net->norm, tape_parameter(t, net->other), rows + 5,
                              tape_columns(t, whole, 1, net->shape.outputs));
    outputs[0] = sage(t, net->sage[0], &level, level.features, true);
    outputs[1] = sage(t, net->sage[1], &level, view, false);
    outputs[2] = whole;
}

/* Inference pools in place, so the logits are copied first. */
static void run_pooling(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
{
    graph_level level = make_level(t, net);
    tensor *logits = concatenate(t, (tensor *[]){tape_parameter(t, net->other)}, 1);
    level = diffpool(t, &level, logits, level.features, (pooling_losses){20, 2, 4});
    outputs[0] = level.features;
    outputs[1] = level.adjacency;
}

static phylonn_status declare_sequences(phylonn_context *ctx, check_network *net)
{
    check_shape shape = net->shape;
    RETURN_IF_FAILED(declare_input(ctx, net, total_length(shape), shape.inputs, &net->x));
    return lstm_declare(ctx, &net->set, "lstm", 0, shape.inputs, shape.outputs, &net->lstm);
}

static void run_lstm(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
{
    const int32_t *starts = list_starts(t, net->shape);
    if (!starts) return;
    sequence_batch sequences = sequences_upload(t, net->shape.count, starts);
    tensor *states = lstm(t, net->lstm, &sequences, tape_parameter(t, net->x), &outputs[0]);
    if (net->shape.count > 1)
        outputs[1] = states; /* so that it is checked with and without these */
}

static mixture_shape mixture_for(check_shape shape)
{
    return (mixture_shape){MIN(shape.outputs, MIXTURE_MAX_COMPONENTS), 1 + shape.inputs % 5};
}

static phylonn_status declare_layers(phylonn_context *ctx, check_network *net)
{
    check_shape shape = net->shape;
    mixture_shape mixture = mixture_for(shape);
    int64_t rows = shape.count * shape.longest;
    RETURN_IF_FAILED(declare_input(ctx, net, rows, shape.inputs, &net->x));
    RETURN_IF_FAILED(declare_input(
        ctx, net, rows, mixture.components * mixture_component_width(mixture), &net->other));
    return linear_declare(ctx, &net->set, "linear", shape.inputs, shape.outputs, 1, &net->linear);
}

static void run_layers(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
{
    mixture_shape mixture = mixture_for(net->shape);
    tensor *x = tape_parameter(t, net->x), *y = linear(t, net->linear, x);
    tensor *pieces[] = {linear_gelu(t, net->linear, dropout(t, x, 0.25), y), gelu(t, x), y};
    outputs[0] = concatenate(t, pieces, COUNT_OF(pieces));
    outputs[1] = group_means(t, concatenate(t, &y, 1), net->shape.longest);
    mixture_loss(t, tape_parameter(t, net->other),
                 check_constants(t, net->shape.count * net->shape.longest, mixture.dimensions),
                 mixture);
    float *classes =
        tape_host_memory(t, (size_t)(net->shape.count * net->shape.longest) * sizeof *classes);
    if (!classes) return;
    for (int64_t row = 0; row < y->rows; row++) classes[row] = (float)(row % y->columns);
    class_loss(t, y, tape_input(t, classes, y->rows, 1));
}

const back_end_check back_end_checks[] = {
    {"the dense layers", declare_layers, run_layers},
    {"SAGE on trees", declare_trees, run_sage},
    {"SAGE on dense graphs", declare_dense, run_sage},
    {"DiffPool on trees", declare_trees, run_pooling},
    {"DiffPool on dense graphs", declare_dense, run_pooling},
    {"the LSTM", declare_sequences, run_lstm},
    {"attention", check_declare_attention, check_run_attention},
    {"activations and layer norms", check_declare_rows, check_run_activations},
    {"products of tensors and scalar losses", check_declare_rows, check_run_algebra},
    {0}};
