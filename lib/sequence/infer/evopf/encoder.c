#include "sequence/infer/evopf/encoder.h"

#include "nn/algebra.h"
#include "nn/transformer.h"
#include "sequence/infer/network/network.h"
#include "sequence/infer/network/pairs.h"

#include <string.h>

enum { WIDENING = 4 };

/* The inputs after the states, and the symbol after the gap. */
enum { UNKNOWN_INPUT, GAP_INPUT, START_INPUT, OTHER_INPUTS };
enum { START_SYMBOL = GAP_SYMBOL + 1, SYMBOLS };

static phylonn_status declare_block(phylonn_context *ctx, parameter_set *set,
                                    evopf_encoder *encoder, int index)
{
    evopf_block *block = &encoder->blocks[index];
    const int64_t c = encoder->width, z = encoder->pair_width, o = encoder->outer_width;
    const layer_plan layers[] = {
        {"columns.norm", LAYER_NORM, c, .layer = &block->columns.norm},
        {"columns.inputs", c, 3 * c, .weight = &block->columns.inputs},
        {"columns.gate", c, c, .layer = &block->columns.gate},
        {"columns.out", c, c, .layer = &block->columns.out},
        {"columns.bias_norm", LAYER_NORM, z, .layer = &block->bias_norm},
        {"columns.bias", z, encoder->heads, .weight = &block->bias},
        {"rows.norm", LAYER_NORM, c, .layer = &block->rows.norm},
        {"rows.inputs", c, 3 * c, .weight = &block->rows.inputs},
        {"rows.mixing", c, c, .weight = &block->rows.mixing},
        {"rows.gate", c, c, .layer = &block->rows.gate},
        {"rows.out", c, c, .layer = &block->rows.out},
        {"residue_transition.norm", LAYER_NORM, c, .layer = &block->residue_transition.norm},
        {"residue_transition.up", c, WIDENING * c, .layer = &block->residue_transition.up},
        {"residue_transition.down", WIDENING * c, c, .layer = &block->residue_transition.down},
        {"outer.norm", LAYER_NORM, c, .layer = &block->outer_norm},
        {"outer.in", c, o, .layer = &block->outer_in},
        {"outer.out", o * o, z, .layer = &block->outer_out},
        {"pairs.norm", LAYER_NORM, z, .layer = &block->pairs.norm},
        {"pairs.inputs", z, 3 * z, .weight = &block->pairs.inputs},
        {"pairs.mixing", z, z, .weight = &block->pairs.mixing},
        {"pairs.gate", z, z, .layer = &block->pairs.gate},
        {"pairs.out", z, z, .layer = &block->pairs.out},
        {"pair_transition.norm", LAYER_NORM, z, .layer = &block->pair_transition.norm},
        {"pair_transition.up", z, WIDENING * z, .layer = &block->pair_transition.up},
        {"pair_transition.down", WIDENING * z, z, .layer = &block->pair_transition.down}};
    block->columns.mixing = -1;
    return declare_layers(ctx, set, index, layers, COUNT_OF(layers));
}

phylonn_status encoder_declare(phylonn_context *ctx, parameter_set *set, alphabet letters,
                               evopf_encoder *encoder)
{
    const int64_t c = encoder->width, z = encoder->pair_width;
    int64_t inputs = state_count(letters) + OTHER_INPUTS;
    float gain = sqrtf((float)inputs); /* one input at a time is set */
    RETURN_IF_FAILED(
        linear_declare(ctx, set, "residue_input", inputs, c, gain, &encoder->residue_input));
    RETURN_IF_FAILED(linear_declare(ctx, set, "pair_input", inputs, z, gain, &encoder->pair_input));
    for (int block = 0; block < encoder->depth; block++)
        RETURN_IF_FAILED(declare_block(ctx, set, encoder, block));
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
            int symbol = site == 0 ? START_SYMBOL : symbol_of(row[site - 1]);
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
    state.residues = add_transition(t, &layers->residue_transition, m);
    tensor *z = add_outer_product(t, layers, encoder->outer_width, state);
    z = add_attention(t, &layers->pairs, z, pairs, heads, NULL, ACTIVATE_IDENTITY);
    state.pairs = add_transition(t, &layers->pair_transition, z);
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
