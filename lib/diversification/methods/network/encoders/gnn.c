/* The `gnn` encoder. */
#include "diversification/methods/network/encoders/encoders.h"

#include <stdio.h>

void gnn_set_widths(gnn_encoder *encoder, int64_t width, double ratio, int64_t nodes)
{
    int64_t first = MAX(1, (int64_t)ceil(ratio * (double)nodes));
    const int64_t widths[GNN_MODULES][2] = {{width, first},
                                            {width, width / 2},
                                            {width / 2, (int64_t)ceil(ratio * (double)first)},
                                            {width / 2, width / 4},
                                            {width / 4, width / 4}};
    for (int m = 0; m < GNN_MODULES; m++)
        encoder->modules[m] = (gnn_module){.width = widths[m][0], .last_width = widths[m][1]};
}

static phylonn_status declare_module(phylonn_context *ctx, parameter_set *set, const char *prefix,
                                     int64_t depth, int64_t inputs, gnn_module *module)
{
    for (int k = 0; k < depth; k++) {
        int64_t width = k + 1 < depth ? module->width : module->last_width;
        char name[PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s.convs.%d", prefix, k);
        RETURN_IF_FAILED(sage_declare(ctx, set, name, inputs, width, &module->layers[k]));
        (void)snprintf(name, sizeof name, "%s.bns.%d", prefix, k);
        RETURN_IF_FAILED(norm_declare(ctx, set, name, width, &module->norms[k]));
        module->outputs += width;
        inputs = width;
    }
    return PHYLONN_OK;
}

phylonn_status gnn_declare(phylonn_context *ctx, parameter_set *set, gnn_encoder *encoder)
{
    static const char *const names[GNN_MODULES] = {"gnn1_pool", "gnn1_embed", "gnn2_pool",
                                                   "gnn2_embed", "gnn3_embed"};
    gnn_module *modules = encoder->modules;
    for (int m = 0; m < GNN_MODULES; m++) {
        int64_t inputs = m < GNN2_POOL ? NODE_FEATURES + fact_count(encoder->facts)
                                       : modules[m < GNN3_EMBED ? GNN1_EMBED : GNN2_EMBED].outputs;
        RETURN_IF_FAILED(declare_module(ctx, set, names[m], encoder->depth, inputs, &modules[m]));
    }
    if (modules[GNN1_POOL].outputs <= GNN_MAX_CLUSTERS) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_LIMIT,
        "the gnn would group a tree's nodes into %lld clusters, which is over the limit of %d; "
        "lower its width or the pooling ratio, or leave out the largest trees",
        (long long)modules[GNN1_POOL].outputs, GNN_MAX_CLUSTERS);
}

phylonn_status gnn_require_batch(phylonn_context *ctx, const gnn_encoder *encoder, int64_t batch)
{
    int64_t clusters = encoder->modules[GNN1_POOL].outputs;
    if (batch * clusters * clusters <= GNN_MAX_POOLED_EDGES) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "the gnn groups a tree's nodes into %lld clusters, so the batch is limited to "
                    "%lld trees; lower the batch or the pooling ratio, or train on smaller trees, "
                    "such as those of the prior paper",
                    (long long)clusters, (long long)(GNN_MAX_POOLED_EDGES / (clusters * clusters)));
}

typedef struct tree_arrays {
    int32_t *children, *parents;
    float *features, *inner_ages;
    int64_t columns;
} tree_arrays;

/* Adds a tree, whose inner nodes take the rows from `inner` on, and whose tips those from `tip` on.
 * A node's features are the lengths of the branch above it and of those to its two children. */
static void add_tree(const tree_arrays *to, const example *item, const float *facts, int64_t inner,
                     int64_t tip)
{
    for (int64_t i = 0, parent = -1; i < 2 * (int64_t)item->head->tips - 1; i++) {
        while (parent >= 0 && to->children[2 * parent + 1] >= 0) parent = to->parents[parent];
        float age = item->node_ages[i];
        int64_t row = signbit(age) ? tip++ : inner++;
        float *features = to->features + row * to->columns;
        features[0] = parent < 0 ? 0 : to->inner_ages[parent] - fabsf(age);
        features[1] = features[2] = 0;
        for (int64_t j = NODE_FEATURES; j < to->columns; j++)
            features[j] = facts[j - NODE_FEATURES];
        to->parents[row] = (int32_t)parent;
        if (parent >= 0) {
            const int side = to->children[2 * parent] < 0 ? 0 : 1;
            to->children[2 * parent + side] = (int32_t)row;
            to->features[parent * to->columns + 1 + side] = features[0];
        }
        if (signbit(age)) continue;
        to->children[2 * row] = to->children[2 * row + 1] = -1;
        to->inner_ages[row] = age;
        parent = row;
    }
}

graph_level gnn_input(tape *t, const gnn_encoder *encoder, const example_batch *batch)
{
    int32_t *starts = inner_node_starts(t, batch);
    if (!starts) return (graph_level){0};
    size_t inner = (size_t)starts[batch->count], rows = 2 * inner + (size_t)batch->count;
    tree_arrays arrays = {.columns = NODE_FEATURES + fact_count(encoder->facts)};
    arrays.children = tape_host_memory(t, 2 * inner * sizeof(int32_t));
    arrays.parents = tape_host_memory(t, rows * sizeof(int32_t));
    arrays.features = tape_host_memory(t, rows * (size_t)arrays.columns * sizeof(float));
    arrays.inner_ages = tape_host_memory(t, inner * sizeof(float));
    if (t->status != PHYLONN_OK) return (graph_level){0};
    for (int64_t i = 0; i < batch->count; i++) {
        float facts[MAX_FACTS] = {0};
        write_facts(encoder->facts, batch, &batch->examples[i], facts);
        add_tree(&arrays, &batch->examples[i], facts, starts[i], (int64_t)inner + starts[i] + i);
    }
    return tree_level(t, batch->count, starts, arrays.children, arrays.parents,
                      tape_input(t, arrays.features, (int64_t)rows, arrays.columns));
}

static tensor *run_module(tape *t, const gnn_encoder *encoder, int index, const graph_level *level)
{
    const gnn_module *module = &encoder->modules[index];
    bool is_padded = encoder->counts_padding && !level->adjacency;
    int64_t padded_rows = is_padded ? level->graphs.count * encoder->losses.padded_nodes : 0;
    tensor *whole = tape_tensor(t, level->graphs.rows, module->outputs, true), *x = level->features;
    for (int64_t k = 0; k < encoder->depth; k++) {
        tensor *into = tape_columns(t, whole, k * module->width,
                                    k + 1 < encoder->depth ? module->width : module->last_width);
        x = batch_norm(t, module->norms[k], sage(t, module->layers[k], level, x, true), padded_rows,
                       into);
    }
    return whole;
}

tensor *gnn_encode(tape *t, const gnn_encoder *encoder, graph_level level)
{
    pooling_losses losses = encoder->losses;
    for (int pool = GNN1_POOL; pool <= GNN2_POOL; pool += 2) {
        tensor *logits = run_module(t, encoder, pool, &level);
        level = diffpool(t, &level, logits, run_module(t, encoder, pool + 1, &level), losses);
        losses.padded_nodes = level.graphs.size;
    }
    return group_means(t, run_module(t, encoder, GNN3_EMBED, &level), level.graphs.size);
}
