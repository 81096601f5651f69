#include "sequence/phyloformer/layers.h"

#include "nn/algebra.h"
#include "nn/layers.h"
#include "nn/transformer.h"

#include <stdio.h>
#include <string.h>

/* The inputs after the states. */
enum { UNKNOWN_INPUT, GAP_INPUT, OTHER_INPUTS };

static phylonn_status declare_block(phylonn_context *ctx, parameter_set *set,
                                    phyloformer_layout *layout, int index)
{
    phyloformer_block *block = &layout->blocks[index];
    pooled_attention *rows = &block->along[ALONG_SITES], *columns = &block->along[ALONG_PAIRS];
    const int64_t w = layout->width, wide = PHYLOFORMER_WIDENING * w;
    const struct {
        const char *name;
        linear_layer *layer;
        int64_t inputs, outputs; /* a norm has no outputs of its own */
    } layers[] = {{"rows.norm", &rows->norm, w, 0},
                  {"rows.query_key", &rows->query_key, w, 2 * layout->heads},
                  {"rows.value", &rows->value, w, w},
                  {"rows.out", &rows->out, w, w},
                  {"columns.norm", &columns->norm, w, 0},
                  {"columns.query_key", &columns->query_key, w, 2 * layout->heads},
                  {"columns.value", &columns->value, w, w},
                  {"columns.out", &columns->out, w, w},
                  {"norm", &block->norm, w, 0},
                  {"up", &block->up, w, wide},
                  {"down", &block->down, wide, w}};
    for (int64_t i = 0; i < COUNT_OF(layers); i++) {
        char name[PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "blocks.%d.%s", index, layers[i].name);
        RETURN_IF_FAILED(layers[i].outputs
                             ? linear_declare(ctx, set, name, layers[i].inputs, layers[i].outputs,
                                              1, layers[i].layer)
                             : layer_norm_declare(ctx, set, name, w, layers[i].layer));
    }
    return PHYLONN_OK;
}

phylonn_status phyloformer_declare(phylonn_context *ctx, parameter_set *set, alphabet letters,
                                   phyloformer_layout *layout)
{
    RETURN_IF_FAILED(linear_declare(ctx, set, "input", state_count(letters) + OTHER_INPUTS,
                                    layout->width, 1, &layout->input));
    for (int index = 0; index < layout->depth; index++)
        RETURN_IF_FAILED(declare_block(ctx, set, layout, index));
    return linear_declare(ctx, set, "output", layout->width, 1, 1, &layout->output);
}

/* Every ambiguous residue counts as unknown. */
static void number_inputs(alphabet letters, uint8_t inputs[UINT8_MAX + 1])
{
    int states = state_count(letters);
    memset(inputs, states + UNKNOWN_INPUT, UINT8_MAX + 1);
    for (int i = 0; i < states; i++) inputs[(uint8_t)state_letters[letters][i]] = (uint8_t)i;
    inputs['-'] = (uint8_t)(states + GAP_INPUT);
}

tensor *phyloformer_embed(tape *t, const phyloformer_layout *layout,
                          const phylonn_alignment *alignment, int64_t first, int64_t count)
{
    uint8_t inputs[UINT8_MAX + 1];
    number_inputs(alignment->letters, inputs);
    const int64_t sites = alignment->sites;
    row_mix *sums = mix_begin(t, count * sites, state_count(alignment->letters) + OTHER_INPUTS,
                              2 * count * sites);
    for (int64_t pair = 0, later = 1; pair < count; pair++) {
        while (pairs_among(later + 1) <= first + pair) later++;
        const char *rows[] = {alignment_row(alignment, later),
                              alignment_row(alignment, first + pair - pairs_among(later))};
        for (int64_t i = 0; i < 2 * sites; i++)
            mix_add(sums, pair * sites + i / 2, inputs[(uint8_t)rows[i % 2][i / 2]], 1);
    }
    tensor *table = affine(t, &(affine_map){.terms = {{tape_parameter(t, layout->input.weight)}},
                                            .bias = tape_parameter(t, layout->input.bias)});
    return mix_rows(t, sums, activate(t, ACTIVATE_RELU, table, NULL), layout->width);
}

/* Row r is 1 in the channels of head r mod `heads`. */
static tensor *head_masks(tape *t, const phyloformer_layout *layout, int64_t rows)
{
    const int64_t width = layout->width, head_width = width / layout->heads;
    size_t bytes = (size_t)(rows * width) * sizeof(float);
    float *masks = tape_host_memory(t, bytes);
    if (!masks) return NULL;
    memset(masks, 0, bytes);
    for (int64_t row = 0; row < rows; row++)
        for (int64_t j = 0; j < head_width; j++)
            masks[row * width + row % layout->heads * head_width + j] = 1;
    return tape_input(t, masks, rows, width);
}

/* `x` has a row for each head of each group. Divide it by `scale` x that head's sum of `weights`.
 */
static tensor *over_sums(tape *t, tensor *x, tensor *weights, int64_t groups, float scale)
{
    if (t->status != PHYLONN_OK) return NULL;
    tensor *sums = multiply_each(t, weights, filled(t, weights->rows, 1, 1), groups, A_TRANSPOSED);
    tensor *spread = multiply_each(t, sums, filled(t, 1, x->columns, scale), 1, A_TIMES_B);
    return activate(t, ACTIVATE_RECIPROCAL, spread, x);
}

/* The keys' weights sum to 1, so the inputs are pooled first, and the value and output maps see
 * only a row for each head. */
tensor *phyloformer_attend(tape *t, const phyloformer_layout *layout, int64_t block,
                           attention_axis axis, tensor *x, int64_t groups)
{
    if (t->status != PHYLONN_OK) return NULL;
    const pooled_attention *layer = &layout->blocks[block].along[axis];
    const int64_t heads = layout->heads;
    tensor *normal = layer_norm(t, layer->norm, x, 1);
    tensor *both = activate(t, ACTIVATE_POSITIVE_ELU, linear(t, layer->query_key, normal), NULL);
    tensor *queries = some_columns(t, both, 0, heads), *keys = some_columns(t, both, heads, heads);
    tensor *pooled = multiply_each(t, keys, normal, groups, A_TRANSPOSED);
    tensor *values = linear(t, layer->value, over_sums(t, pooled, keys, groups, 1));
    values = activate(t, ACTIVATE_IDENTITY, values, head_masks(t, layout, groups * heads));
    values = over_sums(t, values, queries, groups, (float)groups / (float)x->rows);
    tensor *outs =
        affine(t, &(affine_map){.terms = {{values, tape_parameter(t, layer->out.weight)}}});
    tensor *y = multiply_each(t, queries, outs, groups, A_TIMES_B);
    return affine(t, &(affine_map){.terms = {{x, NULL}, {y, NULL}},
                                   .bias = tape_parameter(t, layer->out.bias)});
}

tensor *phyloformer_feed(tape *t, const phyloformer_layout *layout, int64_t block, tensor *x)
{
    const phyloformer_block *layers = &layout->blocks[block];
    tensor *hidden = linear_gelu(t, layers->up, layer_norm(t, layers->norm, x, 1), NULL);
    return linear_onto(t, layers->down, hidden, x);
}

tensor *phyloformer_read(tape *t, const phyloformer_layout *layout, tensor *x, int64_t pairs)
{
    tensor *of_sites = activate(t, ACTIVATE_SOFTPLUS, linear(t, layout->output, x), NULL);
    return of_sites ? group_means(t, of_sites, of_sites->rows / pairs) : NULL;
}

double phyloformer_work(const phyloformer_layout *layout, int64_t sequences, int64_t sites)
{
    int64_t of_row = layout->width * (2 * layout->width * PHYLOFORMER_WIDENING + 8 * layout->heads);
    return (double)sequences * (double)(sequences - 1) / 2 * (double)sites *
           (double)(layout->depth * of_row);
}
