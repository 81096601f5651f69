#include "sequence/infer/evopf/encoder.h"

#include "nn/algebra.h"
#include "nn/transformer.h"
#include "sequence/infer/network/pairs.h"

#include <stdio.h>
#include <string.h>

enum { WIDENING = 4 };

/* The inputs after the states, and the symbols after the letters. */
enum { UNKNOWN_INPUT, GAP_INPUT, START_INPUT, OTHER_INPUTS };
enum { GAP_SYMBOL = 'Z' - 'A' + 1, START_SYMBOL, SYMBOLS };

/* Declares layers under one prefix, and keeps the first failure. */
typedef struct declarer {
    phylonn_context *ctx;
    parameter_set *set;
    phylonn_status status;
    int64_t block;
    const char *step;
    char name[PARAMETER_NAME_SIZE];
} declarer;

static bool name_layer(declarer *d, const char *part)
{
    (void)snprintf(d->name, sizeof d->name, "blocks.%d.%s.%s", (int)d->block, d->step, part);
    return d->status == PHYLONN_OK;
}

static void declare_norm(declarer *d, const char *part, int64_t width, linear_layer *layer)
{
    if (name_layer(d, part)) d->status = layer_norm_declare(d->ctx, d->set, d->name, width, layer);
}

static void declare_linear(declarer *d, const char *part, int64_t inputs, int64_t outputs,
                           linear_layer *layer)
{
    if (name_layer(d, part))
        d->status = linear_declare(d->ctx, d->set, d->name, inputs, outputs, 1, layer);
}

static void declare_weight(declarer *d, const char *part, int64_t inputs, int64_t outputs,
                           int64_t *index)
{
    if (name_layer(d, part))
        d->status = parameters_declare(d->ctx, d->set, d->name, "weight", inputs, outputs,
                                       sqrtf(3 / (float)inputs), index);
}

static void declare_attention(declarer *d, const char *step, int64_t width, bool mixes,
                              gated_attention *layer)
{
    d->step = step;
    layer->mixing = -1;
    declare_norm(d, "norm", width, &layer->norm);
    declare_weight(d, "inputs", width, 3 * width, &layer->inputs);
    if (mixes) declare_weight(d, "mixing", width, width, &layer->mixing);
    declare_linear(d, "gate", width, width, &layer->gate);
    declare_linear(d, "out", width, width, &layer->out);
}

static void declare_transition(declarer *d, const char *step, int64_t width, transition *layer)
{
    d->step = step;
    declare_norm(d, "norm", width, &layer->norm);
    declare_linear(d, "up", width, WIDENING * width, &layer->up);
    declare_linear(d, "down", WIDENING * width, width, &layer->down);
}

phylonn_status encoder_declare(phylonn_context *ctx, parameter_set *set, alphabet letters,
                               evopf_encoder *encoder)
{
    const int64_t c = encoder->width, z = encoder->pair_width, o = encoder->outer_width;
    int64_t inputs = state_count(letters) + OTHER_INPUTS;
    float gain = sqrtf((float)inputs); /* one input at a time is set */
    RETURN_IF_FAILED(
        linear_declare(ctx, set, "residue_input", inputs, c, gain, &encoder->residue_input));
    RETURN_IF_FAILED(linear_declare(ctx, set, "pair_input", inputs, z, gain, &encoder->pair_input));
    declarer d = {.ctx = ctx, .set = set};
    for (; d.block < encoder->depth; d.block++) {
        evopf_block *block = &encoder->blocks[d.block];
        declare_attention(&d, "columns", c, false, &block->columns);
        declare_norm(&d, "bias_norm", z, &block->bias_norm);
        declare_weight(&d, "bias", z, encoder->heads, &block->bias);
        declare_attention(&d, "rows", c, true, &block->rows);
        declare_transition(&d, "residue_transition", c, &block->of_residues);
        d.step = "outer";
        declare_norm(&d, "norm", c, &block->outer_norm);
        declare_linear(&d, "in", c, o, &block->outer_in);
        declare_linear(&d, "out", o * o, z, &block->outer_out);
        declare_attention(&d, "pairs", z, true, &block->pairs);
        declare_transition(&d, "pair_transition", z, &block->of_pairs);
    }
    RETURN_IF_FAILED(d.status);
    return linear_declare(ctx, set, "distance", z, 1, 1, &encoder->distance);
}

/* An ambiguous residue is shared equally among the states that it may be. */
static tensor *symbol_inputs(tape *t, alphabet letters)
{
    int64_t states = state_count(letters), width = states + OTHER_INPUTS;
    size_t bytes = (size_t)(SYMBOLS * width) * sizeof(float);
    float *inputs = tape_host_memory(t, bytes);
    if (!inputs) return NULL;
    memset(inputs, 0, bytes);
    for (int64_t symbol = 0; symbol < GAP_SYMBOL; symbol++) {
        uint32_t mask = residue_states(letters, (char)('A' + symbol)), all = (1U << states) - 1;
        if (!mask || mask == all) mask = 2 * all + 1;
        for (int64_t i = 0; i <= states + UNKNOWN_INPUT; i++)
            inputs[symbol * width + i] = (float)(mask >> i & 1) / (float)__builtin_popcount(mask);
    }
    inputs[GAP_SYMBOL * width + states + GAP_INPUT] = 1;
    inputs[START_SYMBOL * width + states + START_INPUT] = 1;
    return tape_input(t, inputs, SYMBOLS, width);
}

static tensor *rectified(tape *t, linear_layer layer, tensor *x)
{
    tensor *sum = affine(t, &(affine_map){.terms = {{x, tape_parameter(t, layer.weight)}},
                                          .bias = tape_parameter(t, layer.bias),
                                          .is_transient = true});
    return activate(t, ACTIVATE_RELU, sum, NULL);
}

evopf_state encoder_embed(tape *t, const evopf_encoder *encoder, const phylonn_alignment *alignment)
{
    const int64_t n = alignment->count, sites = alignment->sites + 1;
    row_mix *spelling = mix_begin(t, sites * n, SYMBOLS, sites * n);
    row_mix *composition = mix_begin(t, n, SYMBOLS, n * SYMBOLS);
    row_mix *sums = mix_begin(t, pairs_among(n), n, n * n);
    for (int64_t i = 0; i < n; i++) {
        const char *row = alignment_row(alignment, i);
        float counts[SYMBOLS] = {0};
        for (int64_t site = 0; site < sites; site++) {
            int symbol = !site                  ? START_SYMBOL
                         : row[site - 1] == '-' ? GAP_SYMBOL
                                                : row[site - 1] - 'A';
            mix_add(spelling, site * n + i, symbol, 1);
            counts[symbol]++;
        }
        for (int symbol = 0; symbol < SYMBOLS; symbol++)
            mix_add(composition, i, symbol, counts[symbol] / (float)sites);
        for (int64_t j = 0; j < n; j++)
            if (j != i) mix_add(sums, pair_number(i, j), i, 1);
    }
    tensor *inputs = symbol_inputs(t, alignment->letters);
    tensor *residues =
        mix_rows(t, spelling, rectified(t, encoder->residue_input, inputs), encoder->width);
    tensor *means =
        mix_rows(t, composition, rectified(t, encoder->pair_input, inputs), encoder->pair_width);
    return (evopf_state){n, sites, residues, mix_rows(t, sums, means, encoder->pair_width)};
}

static tensor *times(tape *t, tensor *x, int64_t weight)
{
    return affine(t, &(affine_map){.terms = {{x, tape_parameter(t, weight)}}});
}

static tensor *add_attention(tape *t, const gated_attention *layer, tensor *x, token_groups groups,
                             int64_t heads, tensor *bias, activation_function gating)
{
    tensor *normal = layer_norm(t, layer->norm, x, 1);
    tensor *y = attend(t, times(t, normal, layer->inputs), groups, heads, bias);
    if (layer->mixing >= 0) y = times(t, y, layer->mixing);
    return linear_onto(t, layer->out, activate(t, gating, linear(t, layer->gate, normal), y), x);
}

static tensor *add_transition(tape *t, const transition *layer, tensor *x)
{
    return linear_onto(t, layer->down, rectified(t, layer->up, layer_norm(t, layer->norm, x, 1)),
                       x);
}

static tensor *column_bias(tape *t, const evopf_block *block, int64_t heads, evopf_state state)
{
    const int64_t n = state.sequences;
    row_mix *squares = mix_begin(t, heads * n * n, pairs_among(n) * heads, heads * n * n);
    for (int64_t head = 0; head < heads; head++)
        for (int64_t i = 0; i < n; i++)
            for (int64_t j = 0; j < n; j++)
                if (j != i)
                    mix_add(squares, (head * n + i) * n + j, pair_number(i, j) * heads + head, 1);
    tensor *normal = layer_norm(t, block->bias_norm, state.pairs, 1);
    return mix_rows(t, squares, times(t, normal, block->bias), n);
}

/* One product gives every pair's matrix in both orders. Taking their mean frees the result from the
 * order of the sequences. */
static tensor *add_outer_product(tape *t, const evopf_block *block, int64_t side, evopf_state state)
{
    const int64_t n = state.sequences;
    tensor *narrow =
        linear(t, block->outer_in, layer_norm(t, block->outer_norm, state.residues, 1));
    tensor *by_site = reshape(t, narrow, n * side);
    row_mix *means = mix_begin(t, pairs_among(n) * side, n * side * n, n * side * n);
    for (int64_t i = 0; i < n; i++)
        for (int64_t row = 0; row < side; row++)
            for (int64_t j = 0; j < n; j++)
                if (j != i)
                    mix_add(means, pair_number(i, j) * side + row, (i * side + row) * n + j,
                            0.5F / (float)state.sites);
    tensor *products = multiply_each(t, by_site, by_site, 1, A_TRANSPOSED);
    return linear_onto(t, block->outer_out, mix_rows(t, means, products, side * side), state.pairs);
}

evopf_state encoder_block(tape *t, const evopf_encoder *encoder, int64_t block, evopf_state state)
{
    const evopf_block *layers = &encoder->blocks[block];
    const int64_t n = state.sequences, heads = encoder->heads;
    const token_groups columns = {state.sites, n, n, 1}, rows = {n, state.sites, 1, n},
                       pairs = {1, pairs_among(n), 0, 1};
    tensor *bias = column_bias(t, layers, heads, state), *m = state.residues;
    m = add_attention(t, &layers->columns, m, columns, heads, bias, ACTIVATE_SIGMOID);
    m = add_attention(t, &layers->rows, m, rows, heads, NULL, ACTIVATE_SIGMOID);
    state.residues = add_transition(t, &layers->of_residues, m);
    tensor *z = add_outer_product(t, layers, encoder->outer_width, state);
    z = add_attention(t, &layers->pairs, z, pairs, heads, NULL, ACTIVATE_IDENTITY);
    state.pairs = add_transition(t, &layers->of_pairs, z);
    return state;
}

tensor *encoder_vectors(tape *t, evopf_state state)
{
    row_mix *mean = mix_begin(t, 1, state.sites, state.sites);
    for (int64_t site = 0; site < state.sites; site++)
        mix_add(mean, 0, site, 1 / (float)state.sites);
    return state.residues ? mix_rows(t, mean, state.residues, state.residues->columns) : NULL;
}

double encoder_block_work(const evopf_encoder *encoder, int64_t sequences, int64_t sites)
{
    double n = (double)sequences, length = (double)sites + 1, pairs = n * (n - 1) / 2;
    double c = (double)encoder->width, z = (double)encoder->pair_width,
           o = (double)encoder->outer_width;
    return n * length * (c * (19 * c + o + 2 * (n + length)) + n * o * o) +
           pairs * z * (o * o + 14 * z + 2 * pairs);
}

double encoder_block_floats(const evopf_encoder *encoder, int64_t sequences, int64_t sites)
{
    double n = (double)sequences, o = (double)encoder->outer_width;
    return n * ((double)sites + 1) * (28 * (double)encoder->width + o) +
           n * n * (1.5 * o * o + 11 * (double)encoder->pair_width);
}
