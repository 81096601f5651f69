/* The checks of the operations that read alignments. */
#include "nn/algebra.h"
#include "nn/back_end_checks.h"
#include "nn/losses.h"
#include "nn/transformer.h"

enum { HEADS = 2, RUNS = 2, MOST_TOKENS = 70 };

static int64_t head_width(check_shape shape)
{
    return MIN(shape.inputs, ATTENTION_MAX_HEAD_WIDTH);
}

static int64_t token_count(check_shape shape)
{
    return MIN(shape.longest, MOST_TOKENS);
}

phylonn_status check_declare_attention(phylonn_context *ctx, check_network *net)
{
    check_shape shape = net->shape;
    int64_t length = token_count(shape);
    RETURN_IF_FAILED(parameters_declare(ctx, &net->set, "input", "", shape.count * length,
                                        head_width(shape) * HEADS * 3, 2, &net->x));
    return parameters_declare(ctx, &net->set, "bias", "", HEADS * length, length, 2, &net->other);
}

/* Tokens that lie together, with a bias; and tokens that lie apart, without. */
void check_run_attention(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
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

phylonn_status check_declare_rows(phylonn_context *ctx, check_network *net)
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

void check_run_activations(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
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

void check_run_algebra(tape *t, const check_network *net, tensor *outputs[CHECK_OUTPUTS])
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
