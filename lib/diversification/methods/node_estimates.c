#include "diversification/methods/node_estimates.h"

#include "math/numeric.h"
#include "tree/prune.h"

enum { NODE_DRAWS = 400 };

static void find_outer_tips(const phylonn_tree *tree, node_estimate *nodes)
{
    for (int32_t i = (int32_t)tree->node_count - 1; i >= 0; i--) {
        if (tree->nodes[i].children == 0) nodes[i].first_tip = nodes[i].last_tip = i;
        if (i == 0) break;
        /* Children come from last to first, and no tip is node 0. */
        node_estimate *parent = &nodes[tree->nodes[i].parent];
        parent->first_tip = nodes[i].first_tip;
        if (parent->last_tip == 0) parent->last_tip = nodes[i].last_tip;
    }
}

/* Fills a row of `values`, with a number for each node, for each of `count` points of the fit. */
static phylonn_status compute_values(phylonn_context *ctx, const fit_result *fit, likelihood *data,
                                     int64_t count, double *values)
{
    const int64_t nodes = data->clade.tree->node_count;
    const double total = fit->draws ? draws_accumulate(fit->draws) : 0;
    for (int64_t i = 0; i < count * nodes; i++) values[i] = NAN;
    data->floor = -INFINITY;
    data->most_work = INFINITY;
    for (int64_t draw = 0; draw < count; draw++) {
        double parameters[MAX_PARAMETERS];
        const int64_t chosen = fit->draws ? draws_pick(fit->draws, total, draw) : 0;
        for (int i = 0; i < data->model->parameter_count; i++)
            parameters[i] = fit->draws ? fit->draws->values[i][chosen] : fit->estimates[i];
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(
            data->model->type->node_values(ctx, data, parameters, values + draw * nodes));
    }
    return PHYLONN_OK;
}

/* Summarises one node's draws, which lie `stride` apart. A draw that gave no value is left out. */
static void summarise(const double *values, int64_t stride, double level, node_estimate *node)
{
    double sorted[NODE_DRAWS], scratch[NODE_DRAWS];
    int64_t count = 0;
    for (int64_t draw = 0; draw < NODE_DRAWS; draw++)
        if (!isnan(values[draw * stride])) sorted[count++] = values[draw * stride];
    if (count == 0) return;
    sort_descending(sorted, scratch, count);
    node->value = descending_quantile(sorted, count, 0.5);
    node->range.lower = descending_quantile(sorted, count, (1 - level) / 2);
    node->range.upper = descending_quantile(sorted, count, (1 + level) / 2);
}

phylonn_status estimate_nodes(phylonn_context *ctx, const fit_result *fit, double level,
                              likelihood *data, node_estimate **out)
{
    const phylonn_tree *tree = data->clade.tree;
    const int64_t count = fit->draws ? NODE_DRAWS : 1;
    node_estimate *nodes = mem_zeroed(ctx, tree->node_count, sizeof *nodes);
    *out = nodes;
    double *values = mem_alloc(ctx, count * tree->node_count, sizeof *values);
    const phylonn_status status =
        nodes && values ? compute_values(ctx, fit, data, count, values) : PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; status == PHYLONN_OK && i < tree->node_count; i++) {
        nodes[i].value = values[i];
        nodes[i].range = (interval){NAN, NAN};
        if (fit->draws) summarise(values + i, tree->node_count, level, &nodes[i]);
    }
    if (status == PHYLONN_OK) find_outer_tips(tree, nodes);
    mem_free(values);
    return status;
}

phylonn_status name_branch(phylonn_context *ctx, const phylonn_tree *tree,
                           const node_estimate *node, text_buffer *name)
{
    text_truncate(name, 0);
    name_list_add(ctx, name, phylonn_tree_label(tree, node->first_tip));
    if (node->last_tip != node->first_tip)
        name_list_add(ctx, name, phylonn_tree_label(tree, node->last_tip));
    return text_status(ctx, name);
}
