#include "sequence/infer/evopf/heads.h"

#include "nn/algebra.h"
#include "nn/losses.h"
#include "nn/transformer.h"
#include "sequence/infer/network/pairs.h"

phylonn_status heads_declare(phylonn_context *ctx, parameter_set *set, merge_heads *heads)
{
    int64_t c = heads->width;
    RETURN_IF_FAILED(linear_declare(ctx, set, "choice", c * c, 1, 1, &heads->choice));
    RETURN_IF_FAILED(linear_declare(ctx, set, "length", c * c, 2, 1, &heads->length));
    RETURN_IF_FAILED(linear_declare(ctx, set, "balance", c * c, 2, 1, &heads->balance));
    RETURN_IF_FAILED(linear_declare(ctx, set, "node", c * c, c, 1, &heads->node));
    return layer_norm_declare(ctx, set, "node_norm", c, &heads->node_norm);
}

tensor *heads_products(tape *t, tensor *nodes, const tree_merge *merges, int64_t count)
{
    if (t->status != PHYLONN_OK) return NULL;
    tensor *sides[2];
    for (int side = 0; side < 2; side++) {
        row_mix *pick = mix_begin(t, 2 * count, nodes->rows, 2 * count);
        for (int64_t row = 0; row < 2 * count; row++)
            mix_add(pick, row, merges[row / 2].nodes[(row + side) % 2], 1);
        sides[side] = mix_rows(t, pick, nodes, nodes->columns);
    }
    return reshape(t, multiply_each(t, sides[0], sides[1], 2 * count, A_TRANSPOSED),
                   nodes->columns * nodes->columns);
}

static tensor *symmetric(tape *t, linear_layer layer, tensor *products)
{
    tensor *both = linear(t, layer, products);
    if (!both) return NULL;
    row_mix *mean = mix_begin(t, both->rows / 2, both->rows, both->rows);
    for (int64_t row = 0; row < both->rows; row++) mix_add(mean, row / 2, row, 0.5F);
    return mix_rows(t, mean, both, both->columns);
}

tensor *heads_node(tape *t, const merge_heads *heads, tensor *products)
{
    return layer_norm(t, heads->node_norm, symmetric(t, heads->node, products), NODE_NORM_GROUPS);
}

tensor *heads_length(tape *t, const merge_heads *heads, tensor *products)
{
    return symmetric(t, heads->length, products);
}

/* The published head takes the nodes in the order of their numbers. Here each output is averaged
 * with the other one in the other order, so that exchanging the nodes reflects the distribution. */
tensor *heads_balance(tape *t, const merge_heads *heads, tensor *products, int64_t count)
{
    tensor *both = linear(t, heads->balance, products);
    if (!both) return NULL;
    row_mix *mean = mix_begin(t, 2 * count, 2 * both->rows, 4 * count);
    for (int64_t i = 0; i < 4 * count; i++)
        mix_add(mean, i / 4 * 2 + (i % 4 == 1 || i % 4 == 2), i, 0.5F);
    return mix_rows(t, mean, both, 2);
}

/* Returns `x` with rows of zeros around it, from row `first` of `rows`. */
static tensor *placed(tape *t, tensor *x, int64_t first, int64_t rows)
{
    if (t->status != PHYLONN_OK) return NULL;
    row_mix *place = mix_begin(t, rows, x->rows, x->rows);
    for (int64_t row = 0; row < x->rows; row++) mix_add(place, first + row, row, 1);
    return mix_rows(t, place, x, x->columns);
}

static tensor *plus(tape *t, tensor *a, tensor *b)
{
    return affine(t, &(affine_map){.terms = {{a, NULL}, {b, NULL}}});
}

/* Adds the loss of the choices. There is a row of logits for each merge, with a column for each
 * pair that is then active. The choice's bias is the same for all, and so has no effect. */
static void add_choices(tape *t, const merge_heads *heads, tensor *nodes, const tree_merge *merges,
                        float weight)
{
    const int64_t all = nodes->rows, leaves = all / 2 + 1, steps = leaves - 2;
    const int64_t columns = pairs_among(leaves);
    row_mix *pick = mix_begin(t, steps * columns, all * all, 2 * steps * columns);
    int32_t *active = tape_host_memory(t, (size_t)leaves * sizeof *active);
    float *absent = tape_host_memory(t, (size_t)(steps * columns) * sizeof *absent);
    float *targets = tape_host_memory(t, (size_t)steps * sizeof *targets);
    if (!targets) return;
    for (int32_t i = 0; i < leaves; i++) active[i] = i;
    for (int64_t step = 0, count = leaves; step < steps; step++, count--) {
        int64_t chosen[2] = {0};
        for (int64_t i = 0; i < count; i++) {
            for (int side = 0; side < 2; side++)
                if (active[i] == merges[step].nodes[side]) chosen[side] = i;
            for (int64_t j = 0; j < count; j++)
                if (j != i)
                    mix_add(pick, step * columns + pair_number(i, j), active[i] * all + active[j],
                            -0.5F);
        }
        for (int64_t i = 0; i < columns; i++)
            absent[step * columns + i] = i < pairs_among(count) ? 0 : -1e30F;
        targets[step] = (float)pair_number(chosen[0], chosen[1]);
        active[chosen[0]] = (int32_t)(leaves + step);
        active[chosen[1]] = active[count - 1];
    }
    tensor *form = reshape(t, tape_parameter(t, heads->choice.weight), heads->width);
    tensor *scores =
        multiply_each(t, multiply_each(t, nodes, form, 1, A_TIMES_B), nodes, 1, B_TRANSPOSED);
    tensor *logits = mix_rows(t, pick, scores, columns);
    logits = plus(t, logits, tape_input(t, absent, steps, columns));
    class_loss(t, logits, tape_input(t, targets, steps, 1), weight);
}

static void add_lengths(tape *t, const merge_heads *heads, tensor *nodes, const tree_merge *merges,
                        float weight)
{
    const int64_t count = nodes->rows / 2;
    float *excesses = tape_host_memory(t, 4 * (size_t)count * sizeof *excesses);
    if (!excesses) return;
    float *shares = excesses + 2 * count;
    for (int64_t i = 0; i < count; i++) {
        const double *lengths = merges[i].lengths, sum = lengths[0] + lengths[1];
        double share = sum > 0 ? lengths[0] / sum : 0.5;
        excesses[2 * i] = (float)fmax(sum - merges[i].least, DENSITY_FLOOR);
        excesses[2 * i + 1] = 1;
        shares[2 * i] = (float)fmin(fmax(share, DENSITY_FLOOR), 1 - DENSITY_FLOOR);
        shares[2 * i + 1] = (float)fmax(sum, DENSITY_FLOOR);
    }
    tensor *products = heads_products(t, nodes, merges, count);
    tensor *length = heads_length(t, heads, products);
    tensor *balance = heads_balance(t, heads, products, count - 1);
    scalar_loss(t, length_family(heads), length, tape_input(t, excesses, count, 2), weight);
    scalar_loss(t, balance_family(heads), balance, tape_input(t, shares, count - 1, 2), weight);
}

void heads_add_loss(tape *t, const merge_heads *heads, tensor *leaves, const tree_merge *merges,
                    float weight)
{
    if (t->status != PHYLONN_OK) return;
    const int64_t n = leaves->rows, all = 2 * n - 2;
    tensor *nodes = placed(t, leaves, 0, all);
    for (int64_t step = 0; step < n - 2; step++) {
        tensor *node = heads_node(t, heads, heads_products(t, nodes, merges + step, 1));
        nodes = plus(t, nodes, placed(t, node, n + step, all));
    }
    if (t->status != PHYLONN_OK) return;
    add_choices(t, heads, nodes, merges, weight);
    if (heads->lengths != LENGTHS_NONE) add_lengths(t, heads, nodes, merges, weight);
}
