#include "nn/graph_layers.h"

#include "run/cluster.h"

#include <math.h>
#include <stdio.h>

graph_level tree_level(tape *t, int64_t count, const int32_t *starts, const int32_t *children,
                       const int32_t *parents, tensor *features)
{
    if (t->status != PHYLONN_OK) return (graph_level){0};
    int64_t inner = starts[count], rows = 2 * inner + count;
    graph_batch trees = {.count = count,
                         .rows = rows,
                         .linked_rows = inner,
                         .children = tape_upload(t, children, 2 * (size_t)inner * sizeof *children),
                         .parents = tape_upload(t, parents, (size_t)rows * sizeof *parents),
                         .starts = tape_upload(t, starts, (size_t)(count + 1) * sizeof *starts),
                         .host_starts = starts,
                         .is_training = t->is_training};
    return (graph_level){trees, NULL, features};
}

graph_level dense_level(const tape *t, tensor *adjacency, tensor *features)
{
    if (t->status != PHYLONN_OK) return (graph_level){0};
    graph_batch graphs = {.count = adjacency->rows / adjacency->columns,
                          .rows = adjacency->rows,
                          .linked_rows = adjacency->rows,
                          .size = adjacency->columns,
                          .adjacency = adjacency->data,
                          .adjacency_gradient = adjacency->gradient,
                          .is_training = t->is_training};
    return (graph_level){graphs, adjacency, features};
}

phylonn_status sage_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                            int64_t inputs, int64_t outputs, sage_layer *layer)
{
    char own[2 * PARAMETER_NAME_SIZE];
    (void)snprintf(own, sizeof own, "%s.lin_root", name);
    RETURN_IF_FAILED(parameters_declare(ctx, set, name, "lin_rel.weight", inputs, outputs,
                                        1 / sqrtf((float)inputs), &layer->neighbour_weight));
    return linear_declare(ctx, set, own, inputs, outputs, 1, &layer->own);
}

typedef struct aggregation_step {
    aggregation operands;
    tensor *x, *adjacency, *means;
} aggregation_step;

static void aggregate_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->aggregate(dev->session, job, part.first, part.end);
}

static void aggregate_backward_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->aggregate_backward(dev->session, job, part.first, part.end);
}

static void aggregate_backward(tape *t, const void *saved)
{
    const aggregation_step *step = saved;
    if (!step->means->has_gradient) return;
    aggregation a = step->operands;
    a.adds_to_x = tensor_accumulates(step->x);
    a.graphs.adds_to_adjacency = step->adjacency && tensor_accumulates(step->adjacency);
    tape_share(t, a.graphs.count, 1, aggregate_backward_part, &a);
}

static tensor *aggregate(tape *t, const graph_level *level, tensor *x)
{
    if (t->status != PHYLONN_OK) return NULL;
    bool differentiable = x->gradient || level->adjacency;
    tensor *means = tape_tensor(t, level->graphs.linked_rows, x->columns, differentiable);
    if (!means) return NULL;
    aggregation_step step = {.operands = {.graphs = level->graphs,
                                          .columns = x->columns,
                                          .stride = x->stride,
                                          .x = x->data,
                                          .means = means->data,
                                          .means_gradient = means->gradient,
                                          .x_gradient = x->gradient},
                             .x = x,
                             .adjacency = level->adjacency,
                             .means = means};
    tape_share(t, level->graphs.count, 1, aggregate_part, &step.operands);
    if (differentiable) tape_record_step(t, aggregate_backward, &step, sizeof step);
    return means;
}

tensor *sage(tape *t, sage_layer layer, const graph_level *level, tensor *x, bool is_activated)
{
    if (t->status != PHYLONN_OK) return NULL;
    affine_term neighbours = {x, tape_parameter(t, layer.neighbour_weight)};
    /* A dense mean costs by the column, so it is taken on the narrower side of the weight. */
    if (level->adjacency && neighbours.weight->columns < x->columns)
        neighbours = (affine_term){affine(t, &(affine_map){.terms = {neighbours}}), NULL};
    neighbours.x = aggregate(t, level, neighbours.x);
    return affine(t, &(affine_map){.terms = {{x, tape_parameter(t, layer.own.weight)}, neighbours},
                                   .bias = tape_parameter(t, layer.own.bias),
                                   .is_activated = is_activated,
                                   .is_transient = true});
}

typedef struct pooling_step {
    pooling operands;
    tensor *adjacency, *logits, *z, *pooled, *coarse;
} pooling_step;

static void pool_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->pool(dev->session, job, part.first, part.end);
}

static void pool_backward_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->pool_backward(dev->session, job, part.first, part.end);
}

static void diffpool_backward(tape *t, const void *saved)
{
    const pooling_step *step = saved;
    const tensor *results[] = {step->pooled, step->coarse};
    for (int i = 0; i < 2; i++)
        if (!results[i]->has_gradient)
            t->dev.kernels->zero(t->dev.session, results[i]->gradient,
                                 results[i]->rows * results[i]->columns);
    pooling p = step->operands;
    p.pooled_gradient = step->pooled->gradient;
    p.coarse_gradient = step->coarse->gradient;
    p.logits_gradient = step->logits->gradient;
    p.z_gradient = step->z->gradient;
    p.graphs.adds_to_adjacency = step->adjacency && tensor_accumulates(step->adjacency);
    step->logits->has_gradient = step->z->has_gradient = true;
    tape_share(t, p.graphs.count, 1, pool_backward_part, &p);
}

/* The link loss is a norm over the whole batch. Scaled by this, the ranks' norms add up to it. */
static float share_of_norm(tape *t, const pooling *p)
{
    const size_t bytes = (size_t)p->graphs.count * sizeof *p->squares;
    float *squares = tape_host_memory(t, bytes);
    if (t->status == PHYLONN_OK)
        t->status = device_download(t->ctx, &t->dev, squares, p->squares, bytes);
    if (t->status != PHYLONN_OK) return 0;
    double own = 0;
    for (int64_t i = 0; !t->is_spare && i < p->graphs.count; i++) own += squares[i];
    own = fmax(0, own);
    double all = own;
    t->status = cluster_total(t->ctx, &all, 1);
    return all > 0 ? (float)sqrt(own / all) : 0;
}

graph_level diffpool(tape *t, const graph_level *level, tensor *logits, tensor *z,
                     pooling_losses losses)
{
    if (t->status != PHYLONN_OK) return (graph_level){0};
    int64_t count = level->graphs.count, rows = level->graphs.rows, size = logits->columns;
    double nodes = (double)losses.padded_nodes;
    if (!t->is_training) losses.link_weight = losses.entropy_weight = 0;
    pooling p = {.graphs = level->graphs,
                 .clusters = size,
                 .columns = z->columns,
                 .logits = logits->data,
                 .z = z->data,
                 .link_weight = (float)(losses.link_weight / (nodes * nodes)),
                 .entropy_weight = (float)(losses.entropy_weight / nodes),
                 .gradient_weight = t->loss_weight};
    p.assignments = t->is_training ? tape_floats(t, rows * size) : logits->data;
    p.spread = tape_floats(t, level->graphs.linked_rows * size);
    p.of_rows = tape_floats(t, rows);
    p.gram = losses.link_weight != 0 ? tape_floats(t, count * size * size) : NULL;
    p.squares = tape_floats(t, count);
    p.entropies = tape_floats(t, count);
    p.link_slope = tape_floats(t, 1);
    tensor *pooled = tape_tensor(t, count * size, z->columns, true);
    tensor *coarse = tape_tensor(t, count * size, size, true);
    if (!coarse) return (graph_level){0};
    p.pooled = pooled->data;
    p.coarse = coarse->data;
    tape_share(t, count, 1, pool_part, &p);
    if (p.gram && t->joins_ranks) p.link_weight *= share_of_norm(t, &p);
    if (t->is_training && t->status == PHYLONN_OK)
        t->dev.kernels->pooling_loss(t->dev.session, &p, t->loss);
    pooling_step step = {p, level->adjacency, logits, z, pooled, coarse};
    tape_record_step(t, diffpool_backward, &step, sizeof step);
    return dense_level(t, coarse, pooled);
}
