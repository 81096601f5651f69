#include "nn/back_end_checks.h"

#include "nn/algebra.h"
#include "nn/losses.h"
#include "nn/transformer.h"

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

/* Declares the inputs and the layers for graphs that have `rows` nodes in all. */
static phylonn_status declare_graphs(phylonn_context *ctx, check_network *net, int64_t rows,
                                     bool is_dense)
{
    check_shape shape = net->shape;
    net->adjacency = -1;
    RETURN_IF_FAILED(declare_input(ctx, net, rows, shape.inputs, &net->x));
    RETURN_IF_FAILED(declare_input(ctx, net, rows, shape.outputs, &net->other));
    if (is_dense) { /* The nodes' degrees lie on both sides of 1. */
        RETURN_IF_FAILED(declare_input(ctx, net, rows, shape.longest, &net->adjacency));
        parameter *edges = &net->set.entries[net->adjacency];
        edges->initial_bound = edges->initial_centre = 1 / (float)shape.longest;
    }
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
    return declare_graphs(ctx, net, 2 * total_length(net->shape) + net->shape.count, false);
}

static phylonn_status declare_dense(phylonn_context *ctx, check_network *net)
{
    return declare_graphs(ctx, net, net->shape.count * net->shape.longest, true);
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
    const int64_t rows = net->shape.count * net->shape.longest;
    mixture_loss(t, tape_parameter(t, net->other), check_constants(t, rows, mixture.dimensions),
                 mixture);
    float *classes = tape_host_memory(t, (size_t)rows * sizeof *classes);
    if (!classes) return;
    for (int64_t row = 0; row < y->rows; row++) classes[row] = (float)(row % y->columns);
    class_loss(t, y, tape_input(t, classes, y->rows, 1), 1);
}

/* The remaining checks are of a transformer's operations. */
enum { HEADS = 2, RUNS = 2, MOST_TOKENS = 70 };

static int64_t head_width(check_shape shape)
{
    return MIN(shape.inputs, ATTENTION_MAX_HEAD_WIDTH);
}

static int64_t token_count(check_shape shape)
{
    return MIN(shape.longest, MOST_TOKENS);
}

static phylonn_status declare_attention(phylonn_context *ctx, check_network *net)
{
    check_shape shape = net->shape;
    int64_t length = token_count(shape);
    RETURN_IF_FAILED(parameters_declare(ctx, &net->set, "input", "", shape.count * length,
                                        head_width(shape) * HEADS * 3, 2, &net->x));
    return parameters_declare(ctx, &net->set, "bias", "", HEADS * length, length, 2, &net->other);
}

/* Tokens that lie together, with a bias; and tokens that lie apart, without. */
static void run_attention(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
{
    int64_t count = net->shape.count, length = token_count(net->shape);
    tensor *x = tape_parameter(t, net->x);
    outputs[0] = attend(t, concatenate(t, &x, 1), (token_groups){count, length, length, 1}, HEADS,
                        length > 1 ? tape_parameter(t, net->other) : NULL);
    outputs[1] =
        attend(t, concatenate(t, &x, 1), (token_groups){count, length, 1, count}, HEADS, NULL);
}

/* Runs of under three numbers would leave nothing but rounding in the gradient. */
static int64_t row_width(check_shape shape)
{
    return RUNS * MAX(shape.inputs, 3);
}

static phylonn_status declare_rows(phylonn_context *ctx, check_network *net)
{
    int64_t rows = net->shape.count * token_count(net->shape), width = row_width(net->shape);
    RETURN_IF_FAILED(parameters_declare(ctx, &net->set, "input", "", rows, width, 2, &net->x));
    RETURN_IF_FAILED(
        parameters_declare(ctx, &net->set, "other", "", rows, width, 0.5F, &net->other));
    net->set.entries[net->other].initial_centre = 1;
    RETURN_IF_FAILED(layer_norm_declare(ctx, &net->set, "norm", width, &net->linear));
    net->set.entries[net->linear.weight].initial_bound = 0.5F;
    net->set.entries[net->linear.bias].initial_bound = 0.5F;
    return PHYLONN_OK;
}

static void run_activations(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
{
    tensor *x = tape_parameter(t, net->x), *positive = tape_parameter(t, net->other);
    tensor *pieces[ACTIVATION_FUNCTIONS];
    for (activation_function f = 0; f < ACTIVATION_FUNCTIONS; f++)
        pieces[f] = f == ACTIVATE_RECIPROCAL ? activate(t, f, positive, x)
                                             : activate(t, f, x, f % 2 ? NULL : positive);
    outputs[0] = concatenate(t, pieces, ACTIVATION_FUNCTIONS);
    outputs[1] = layer_norm(t, net->linear, x, RUNS);
    outputs[2] = layer_norm(t, net->linear, x, 1);
}

static void add_scalar_losses(tape *t, tensor *two_columns)
{
    if (t->status != PHYLONN_OK) return;
    int64_t count = 2 * two_columns->rows;
    float *targets = tape_host_memory(t, 2 * (size_t)count * sizeof *targets);
    if (!targets) return;
    for (int64_t i = 0; i < 2 * count; i++) targets[i] = 0.05F + 0.1F * (float)(i % 9);
    const tensor *given = tape_input(t, targets, count, 2);
    for (scalar_family family = 0; family < SCALAR_FAMILIES; family++)
        scalar_loss(t, family, reshape(t, two_columns, family_outputs(family)), given, 0.25F);
}

static void run_algebra(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
{
    const int64_t count = net->shape.count, rows = count * token_count(net->shape);
    tensor *x = tape_parameter(t, net->x), *other = tape_parameter(t, net->other);
    tensor *narrow = some_columns(t, x, 1, 3);
    tensor *pooled = multiply_each(t, narrow, other, count, A_TRANSPOSED);
    outputs[0] = multiply_each(t, narrow, pooled, count, A_TIMES_B);
    outputs[1] = multiply_each(t, x, other, count, B_TRANSPOSED);
    row_mix *mix = mix_begin(t, rows + 1, rows, 3 * rows); /* its last row has no terms */
    for (int64_t i = 0; i < 3 * rows; i++)
        mix_add(mix, i * i % rows, 7 * i % rows, 0.25F * (float)(1 + i % 3));
    outputs[2] = mix_rows(t, mix, x, row_width(net->shape) / RUNS);
    add_scalar_losses(t, concatenate(t, (tensor *[]){some_columns(t, x, 0, 2)}, 1));
}

const back_end_check back_end_checks[] = {
    {"the dense layers", declare_layers, run_layers},
    {"SAGE on trees", declare_trees, run_sage},
    {"SAGE on dense graphs", declare_dense, run_sage},
    {"DiffPool on trees", declare_trees, run_pooling},
    {"DiffPool on dense graphs", declare_dense, run_pooling},
    {"the LSTM", declare_sequences, run_lstm},
    {"attention", declare_attention, run_attention},
    {"activations and layer norms", declare_rows, run_activations},
    {"products of tensors and scalar losses", declare_rows, run_algebra},
    {0}};
