/* Runs Phyloformer on the tape.
 *
 * The state has a row for each token: the sites of the first pair, then those of the next. Queries
 * and keys are one number for each head, so a group's tokens are pooled first, and the value and
 * output maps are applied once to the group. */
#include "nn/algebra.h"
#include "nn/transformer.h"
#include "sequence/infer/phyloformer/phyloformer.h"

/* Returns a matrix that is 1 where `column` is among the `run` that belong to `row`, with `period`
 * rows before they repeat.
 */
static tensor *diagonal_runs(tape *t, int64_t rows, int64_t period, int64_t run)
{
    const int64_t columns = period * run;
    float *ones = tape_host_memory(t, (size_t)(rows * columns) * sizeof *ones);
    if (!ones) return NULL;
    for (int64_t row = 0; row < rows; row++)
        for (int64_t column = 0; column < columns; column++)
            ones[row * columns + column] = column / run == row % period ? 1 : 0;
    return tape_input(t, ones, rows, columns);
}

static tensor *embed(tape *t, const phyloformer_layout *layout, const phylonn_alignment *alignment)
{
    const int64_t rows = embedding_rows(alignment->letters), sites = alignment->sites;
    const int64_t tokens = pairs_among(alignment->count) * sites;
    row_mix *meanings = mix_begin(t, SYMBOLS, rows, SYMBOLS * rows);
    row_mix *spelling = mix_begin(t, alignment->count * sites, SYMBOLS, alignment->count * sites);
    row_mix *pairing = mix_begin(t, tokens, alignment->count * sites, 2 * tokens);
    for (int64_t symbol = 0; symbol < SYMBOLS; symbol++)
        for (int64_t row = 0; row < rows; row++)
            mix_add(meanings, symbol, row, embedding_share(alignment->letters, symbol, row));
    for (int64_t i = 0; i < alignment->count; i++) {
        for (int64_t site = 0; site < sites; site++) {
            mix_add(spelling, i * sites + site, symbol_of(alignment_row(alignment, i)[site]), 1);
            for (int64_t j = 0; j < i; j++) {
                mix_add(pairing, pair_number(i, j) * sites + site, i * sites + site, 1);
                mix_add(pairing, pair_number(i, j) * sites + site, j * sites + site, 1);
            }
        }
    }
    tensor *x = linear(t, layout->embedding, diagonal_runs(t, rows, rows, 1));
    x = mix_rows(t, meanings, activate(t, ACTIVATE_RELU, x, NULL), layout->width);
    return mix_rows(t, pairing, mix_rows(t, spelling, x, layout->width), layout->width);
}

/* Divides each row of `x`, which is a head of a group, by `scale` x its sum of `scores`. */
static tensor *over_sums(tape *t, tensor *x, tensor *scores, int64_t groups, float scale)
{
    if (t->status != PHYLONN_OK) return NULL;
    tensor *sums = multiply_each(t, scores, filled(t, scores->rows, 1, 1), groups, A_TRANSPOSED);
    tensor *divisors = multiply_each(t, sums, filled(t, 1, x->columns, scale), 1, A_TIMES_B);
    return activate(t, ACTIVATE_RECIPROCAL, divisors, x);
}

/* Each group's rows are together. Its keys sum to 1 once scaled, so the value and output maps are
 * applied to a row for each head, rather than to each token. */
static tensor *add_attention(tape *t, const phyloformer_layout *layout,
                             const pooled_attention *layer, tensor *state, int64_t groups)
{
    if (t->status != PHYLONN_OK) return NULL;
    const int64_t heads = layout->heads;
    tensor *x = layer_norm(t, layer->norm, state, 1);
    tensor *scores = activate(t, ACTIVATE_POSITIVE_ELU, linear(t, layer->scores, x), NULL);
    tensor *queries = some_columns(t, scores, 0, heads);
    tensor *keys = some_columns(t, scores, heads, heads);
    tensor *pooled = over_sums(t, multiply_each(t, keys, x, groups, A_TRANSPOSED), keys, groups, 1);
    tensor *own_channels = diagonal_runs(t, groups * heads, heads, layout->width / heads);
    tensor *values = activate(t, ACTIVATE_IDENTITY, linear(t, layer->value, pooled), own_channels);
    values = over_sums(t, values, queries, groups, (float)groups / (float)state->rows);
    tensor *messages =
        affine(t, &(affine_map){.terms = {{values, tape_parameter(t, layer->out.weight)}}});
    tensor *gains = multiply_each(t, queries, messages, groups, A_TIMES_B);
    return affine(t, &(affine_map){.terms = {{gains, NULL}, {state, NULL}},
                                   .bias = tape_parameter(t, layer->out.bias)});
}

/* Reorders the rows from `outer` runs of `inner` rows to `inner` runs of `outer`. */
static tensor *regroup(tape *t, tensor *x, int64_t outer, int64_t inner)
{
    if (t->status != PHYLONN_OK) return NULL;
    row_mix *mix = mix_begin(t, x->rows, x->rows, x->rows);
    for (int64_t i = 0; i < outer; i++)
        for (int64_t j = 0; j < inner; j++) mix_add(mix, j * outer + i, i * inner + j, 1);
    return mix_rows(t, mix, x, x->columns);
}

typedef struct forward_job {
    const phyloformer_layout *layout;
    const phyloformer_block *block;
    int64_t pairs, sites;
} forward_job;

static tensor *run_block(tape *t, const void *given, tensor *state)
{
    const forward_job *job = given;
    const phyloformer_block *block = job->block;
    state = add_attention(t, job->layout, &block->rows, state, job->pairs);
    state = regroup(t, state, job->pairs, job->sites);
    state = add_attention(t, job->layout, &block->columns, state, job->sites);
    state = regroup(t, state, job->sites, job->pairs);
    tensor *x = layer_norm(t, block->norm, state, 1);
    tensor *hidden = affine(t, &(affine_map){.terms = {{x, tape_parameter(t, block->up.weight)}},
                                             .bias = tape_parameter(t, block->up.bias),
                                             .is_activated = true,
                                             .is_transient = true});
    return linear_onto(t, block->down, hidden, state);
}

tensor *phyloformer_forward(tape *t, const phyloformer_layout *layout,
                            const phylonn_alignment *alignment)
{
    forward_job job = {layout, layout->blocks, pairs_among(alignment->count), alignment->sites};
    tensor *state = embed(t, layout, alignment);
    for (; job.block < layout->blocks + layout->depth; job.block++)
        state = recomputed(t, run_block, &job, sizeof job, state);
    tensor *site_distances =
        activate(t, ACTIVATE_SOFTPLUS, linear(t, layout->distance, state), NULL);
    return multiply_each(t, reshape(t, site_distances, job.sites),
                         filled(t, job.sites, 1, 1 / (float)job.sites), 1, A_TIMES_B);
}

double phyloformer_tape_floats(const phyloformer_layout *layout, int64_t sequences, int64_t sites,
                               bool is_training)
{
    const int64_t width = layout->width, heads = layout->heads, pairs = pairs_among(sequences);
    const int64_t within_block = 14 * width + 8 * heads, indices = 20;
    const double per_token = (double)(within_block + (layout->depth + 1) * width + indices);
    return (is_training ? 2 : 1) * (per_token * (double)pairs * (double)sites +
                                    (double)((pairs + sites) * 9 * heads * width));
}
