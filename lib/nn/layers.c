#include "nn/layers.h"

#include "run/cluster.h"

#include <string.h>

enum { ELEMENTS_TO_A_PART = 1 << 15 };

phylonn_status norm_declare(phylonn_context *ctx, parameter_set *set, const char *name,
                            int64_t columns, norm_layer *layer)
{
    const struct {
        const char *part;
        int64_t *index;
        float start;
        bool is_statistic;
    } parts[] = {{"weight", &layer->weight, 1, false},
                 {"bias", &layer->bias, 0, false},
                 {"running_mean", &layer->running_mean, 0, true},
                 {"running_var", &layer->running_variance, 1, true}};
    for (int64_t i = 0; i < COUNT_OF(parts); i++) {
        RETURN_IF_FAILED(
            parameters_declare(ctx, set, name, parts[i].part, 1, columns, 0, parts[i].index));
        set->entries[*parts[i].index].initial_centre = parts[i].start;
        set->entries[*parts[i].index].is_statistic = parts[i].is_statistic;
    }
    return PHYLONN_OK;
}

typedef struct norm_step {
    normalisation operands;
    tensor *x, *y, *weight, *bias;
} norm_step;

static void sum_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->normalise_sums(dev->session, job, part.index, part.first, part.end);
}

static void normalise_part(const device *dev, const void *job, work_part part)
{
    dev->kernels->normalise_rows(dev->session, job, part.first, part.end);
}

/* Makes the sums those of the whole batch, in one part. */
static void join_ranks(tape *t, normalisation *n)
{
    const size_t width = 2 * (size_t)n->columns, count = (size_t)n->parts * width;
    double *sums = tape_host_memory(t, (count + 1) * sizeof *sums);
    if (t->status == PHYLONN_OK)
        t->status = device_download(t->ctx, &t->dev, sums, n->sums, count * sizeof *sums);
    if (t->status != PHYLONN_OK) return;
    for (size_t i = width; i < count; i++) sums[i % width] += sums[i];
    sums[width] = (double)n->counted_rows;
    if (t->is_spare) memset(sums, 0, (width + 1) * sizeof *sums);
    t->status = cluster_total(t->ctx, sums, (int64_t)width + 1);
    device_upload(&t->dev, n->sums, sums, width * sizeof *sums);
    n->counted_rows = (int64_t)sums[width];
    n->parts = 1;
}

static void normalise(tape *t, normalisation operands, int64_t rows)
{
    normalisation *n = &operands;
    int64_t grain = parts_of(ELEMENTS_TO_A_PART, n->columns);
    if (n->parts) tape_share(t, rows, grain, sum_part, n);
    if (n->parts && t->joins_ranks) join_ranks(t, n);
    if (t->status == PHYLONN_OK) t->dev.kernels->normalise_columns(t->dev.session, n);
    if (n->y_gradient && t->joins_ranks && t->ctx->cluster.rank) { /* the first has them whole */
        t->dev.kernels->zero(t->dev.session, n->weight_gradient, n->columns);
        t->dev.kernels->zero(t->dev.session, n->bias_gradient, n->columns);
    }
    if (!n->y_gradient || n->x_gradient) tape_share(t, rows, grain, normalise_part, n);
}

static void norm_backward(tape *t, const void *saved)
{
    const norm_step *step = saved;
    if (!step->y->has_gradient) return;
    normalisation n = step->operands;
    n.y_gradient = step->y->gradient;
    n.x_gradient = step->x->gradient;
    n.weight_gradient = step->weight->gradient;
    n.bias_gradient = step->bias->gradient;
    step->x->has_gradient = step->weight->has_gradient = step->bias->has_gradient = true;
    normalise(t, n, step->x->rows);
}

tensor *batch_norm(tape *t, norm_layer layer, tensor *x, int64_t padded_rows, tensor *into)
{
    if (t->status != PHYLONN_OK) return NULL;
    int64_t columns = x->columns;
    int64_t parts =
        t->is_training ? tape_parts(t, x->rows, parts_of(ELEMENTS_TO_A_PART, columns)) : 0;
    double *sums = tape_device_memory(t, (size_t)(2 * parts * columns) * sizeof *sums);
    float *factors = tape_floats(t, FACTORS * columns);
    tensor *y = into ? into : tape_tensor(t, x->rows, columns, true);
    if (t->status != PHYLONN_OK) return NULL;
    norm_step step = {.x = x,
                      .y = y,
                      .weight = tape_parameter(t, layer.weight),
                      .bias = tape_parameter(t, layer.bias)};
    step.operands =
        (normalisation){.columns = columns,
                        .stride = y->stride,
                        .counted_rows = MAX(x->rows, padded_rows),
                        .parts = parts,
                        .x = x->data,
                        .weight = step.weight->data,
                        .bias = step.bias->data,
                        .y = y->data,
                        .running_mean = tape_parameter(t, layer.running_mean)->data,
                        .running_variance = tape_parameter(t, layer.running_variance)->data,
                        .sums = sums,
                        .factors = factors};
    normalise(t, step.operands, x->rows);
    tape_record_step(t, norm_backward, &step, sizeof step);
    return y;
}

typedef struct dropout_step {
    tensor *x, *y;
    dropout_mask mask;
    bool is_backward, accumulate;
} dropout_step;

static void dropout_part(const device *dev, const void *job, work_part part)
{
    const dropout_step *step = job;
    dev->kernels->dropout(dev->session, step->is_backward ? step->x->gradient : step->y->data,
                          step->is_backward ? step->y->gradient : step->x->data, part.first,
                          part.end, step->mask, step->accumulate);
}

static void dropout_backward(tape *t, const void *saved)
{
    dropout_step step = *(const dropout_step *)saved;
    if (!step.y->has_gradient || !step.x->gradient) return;
    step.is_backward = true;
    step.accumulate = tensor_accumulates(step.x);
    tape_share(t, step.x->rows * step.x->columns, ELEMENTS_TO_A_PART, dropout_part, &step);
}

tensor *dropout(tape *t, tensor *x, double rate)
{
    if (!x || !t->is_training || rate == 0) return x;
    dropout_step step = {.x = x,
                         .y = tape_tensor(t, x->rows, x->columns, true),
                         .mask = {random_bits(&t->random), (float)rate}};
    tape_share(t, x->rows * x->columns, ELEMENTS_TO_A_PART, dropout_part, &step);
    tape_record_step(t, dropout_backward, &step, sizeof step);
    return step.y;
}

typedef struct concatenation {
    tensor *pieces[MAX_CONCATENATED], *whole;
    int64_t count;
} concatenation;

static void concatenate_backward(tape *t, const void *saved)
{
    const concatenation *step = saved;
    for (int64_t i = 0, at = 0; step->whole->has_gradient && i < step->count; i++) {
        tensor *piece = step->pieces[i];
        if (piece->gradient)
            t->dev.kernels->copy_block(t->dev.session,
                                       &(block_copy){piece->gradient, step->whole->gradient + at,
                                                     piece->rows, piece->columns, piece->stride,
                                                     step->whole->stride, false,
                                                     tensor_accumulates(piece)});
        at += piece->columns;
    }
}

tensor *concatenate(tape *t, tensor *const *pieces, int64_t count)
{
    if (t->status != PHYLONN_OK) return NULL;
    concatenation step = {.count = count};
    int64_t columns = 0;
    memcpy(step.pieces, pieces, (size_t)count * sizeof(tensor *));
    for (int64_t i = 0; i < count; i++) columns += pieces[i]->columns;
    step.whole = tape_tensor(t, pieces[0]->rows, columns, true);
    for (int64_t i = 0, at = 0; step.whole && i < count; i++) {
        const tensor *piece = pieces[i];
        const block_copy copy = {
            step.whole->data + at, piece->data, piece->rows, piece->columns, columns,
            piece->stride,         false,       false};
        t->dev.kernels->copy_block(t->dev.session, &copy);
        at += piece->columns;
    }
    tape_record_step(t, concatenate_backward, &step, sizeof step);
    return step.whole;
}

typedef struct means_step {
    tensor *x, *means;
    int64_t size;
} means_step;

static void means_backward(tape *t, const void *saved)
{
    const means_step *step = saved;
    if (!step->means->has_gradient || !step->x->gradient) return;
    t->dev.kernels->group_means(t->dev.session, step->means->gradient, step->x->gradient,
                                step->means->rows, step->size, step->x->columns, true);
    step->x->has_gradient = true;
}

tensor *group_means(tape *t, tensor *x, int64_t size)
{
    if (!x) return NULL;
    means_step step = {x, tape_tensor(t, x->rows / size, x->columns, true), size};
    if (!step.means) return NULL;
    t->dev.kernels->group_means(t->dev.session, step.means->data, x->data, step.means->rows, size,
                                x->columns, false);
    tape_record_step(t, means_backward, &step, sizeof step);
    return step.means;
}
