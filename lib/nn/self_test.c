/* Compares one back end with another, forward and backward, on the back-end checks. */
#include "nn/back_end_checks.h"

#include "core/memory.h"
#include "nn/losses.h"
#include "nn/optimiser.h"

enum { SLICE = 1 << 14 }; /* the CPU sums in single precision, so never more at once */

/* A back end's results, one after another: the outputs in inference; in training, the outputs, the
 * loss, each gradient, and each parameter after a step. */
typedef struct results {
    float *values;
    int64_t *ends, count, pieces;
} results;

typedef struct check_run {
    const back_end_check *check;
    check_network net;
    tape t;
    float *state; /* on the device: the weights, two moments, the gradient and its squared length */
    results *out;
} check_run;

static phylonn_status add_result(phylonn_context *ctx, check_run *run, const float *values,
                                 int64_t count)
{
    results *out = run->out;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->values, out->count + count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->ends, out->pieces + 1));
    RETURN_IF_FAILED(device_download(ctx, &run->t.dev, out->values + out->count, values,
                                     (size_t)count * sizeof *values));
    out->count += count;
    out->ends[out->pieces++] = out->count;
    return PHYLONN_OK;
}

static phylonn_status run_pass(phylonn_context *ctx, check_run *run, float *gradients)
{
    tape *t = &run->t;
    tensor *outputs[CHECK_OUTPUTS] = {0};
    tape_begin(ctx, t, &run->net.set, run->state, gradients, 0.5F);
    t->random = random_open(1, RANDOM_DROPOUT, 0);
    run->check->forward(t, &run->net, outputs);
    for (int i = 0; t->status == PHYLONN_OK && i < CHECK_OUTPUTS && outputs[i]; i++) {
        tensor *y = outputs[i];
        RETURN_IF_FAILED(add_result(ctx, run, y->data, y->rows * y->columns));
        /* Huber's kernel can overwrite a transient result with its gradient. */
        huber_loss(t, y, check_constants(t, y->rows, y->columns), 0.5);
    }
    RETURN_IF_FAILED(tape_finish(t, NULL));
    return add_result(ctx, run, t->loss, 1);
}

static phylonn_status run_passes(phylonn_context *ctx, check_run *run)
{
    /* Its epsilon is large, or the step would blow up the rounding in gradients near 0. */
    static const optimiser settings = {SCHEDULE_CONSTANT, 0.5, 0.1, 0.9, 0.99, 0.1, 0.5};
    const parameter_set *set = &run->net.set;
    const device *dev = &run->t.dev;
    RETURN_IF_FAILED(tape_open(ctx, true, &run->t));
    run->state = device_allocate(ctx, dev, (size_t)(4 * set->size + 1) * sizeof(float));
    if (!run->state) return device_shortage(dev);
    float *weights = run->state, *gradients = weights + 3 * set->size,
          *square = gradients + set->size;
    dev->kernels->zero(dev->session, weights, 4 * set->size + 1);
    device_upload(dev, weights, set->values, (size_t)set->size * sizeof(float));
    RETURN_IF_FAILED(run_pass(ctx, run, NULL));
    RETURN_IF_FAILED(run_pass(ctx, run, gradients));
    for (int64_t at = 0; at < set->trained_size; at += SLICE)
        dev->kernels->sum(dev->session, square, gradients + at, MIN(SLICE, set->trained_size - at),
                          true);
    adamw_step step = optimiser_step(&settings, 0, 1, square, 1);
    dev->kernels->adamw(dev->session, weights, weights + set->size, weights + 2 * set->size,
                        gradients, set->trained_size, &step);
    for (const parameter *entry = set->entries; entry < set->entries + set->count; entry++) {
        const int64_t count = entry->rows * entry->columns;
        RETURN_IF_FAILED(add_result(ctx, run, gradients + entry->offset, count));
        RETURN_IF_FAILED(add_result(ctx, run, weights + entry->offset, count));
    }
    return PHYLONN_OK;
}

static phylonn_status run_on(phylonn_context *ctx, const kernel_table *kernels,
                             const back_end_check *check, check_shape shape, results *out)
{
    phylonn_context own; /* with no progress, and nothing to cancel */
    ctx_init_worker(&own, ctx, NULL);
    own.kernels = kernels;
    check_run run = {
        .check = check, .net.shape = shape, .t.device_memory.is_exact = true, .out = out};
    phylonn_status status = check->declare(&own, &run.net);
    if (status == PHYLONN_OK) status = parameters_allocate(&own, &run.net.set);
    if (status == PHYLONN_OK) {
        parameters_randomise(&run.net.set, 1);
        status = run_passes(&own, &run);
    }
    device_release(&run.t.dev, run.state);
    tape_close(&run.t);
    parameters_release(&run.net.set);
    return status == PHYLONN_OK ? status : ctx_fail(ctx, status, "%s", own.message);
}

/* Returns the first piece that differs, or -1. A NaN always differs. */
static int64_t first_difference(const results *got, const results *want)
{
    const double tolerance = 2e-4, least_scale = 1e-3;
    for (int64_t piece = 0, first = 0; piece < want->pieces; first = want->ends[piece++]) {
        double largest = least_scale;
        for (int64_t i = first; i < want->ends[piece]; i++)
            largest = MAX(largest, fabsf(want->values[i]));
        for (int64_t i = first; i < want->ends[piece]; i++)
            if (!(fabsf(got->values[i] - want->values[i]) <= tolerance * largest)) return piece;
    }
    return -1;
}

phylonn_status compare_back_ends(phylonn_context *ctx, const kernel_table *tried,
                                 const kernel_table *trusted, const back_end_check *check,
                                 check_shape shape)
{
    results both[2] = {0};
    phylonn_status status = run_on(ctx, tried, check, shape, &both[0]);
    if (status == PHYLONN_OK) status = run_on(ctx, trusted, check, shape, &both[1]);
    int64_t piece = status == PHYLONN_OK ? first_difference(&both[0], &both[1]) : -1;
    if (piece >= 0)
        status = ctx_fail(
            ctx, PHYLONN_ERR_DEVICE,
            "%s differs from %s in result %lld of %s, at sizes %lld, %lld, %lld and %lld",
            tried->name, trusted->name, (long long)piece + 1, check->name, (long long)shape.count,
            (long long)shape.longest, (long long)shape.inputs, (long long)shape.outputs);
    for (int i = 0; i < 2; i++) {
        mem_free(both[i].values);
        mem_free(both[i].ends);
    }
    return status;
}

phylonn_status self_test(phylonn_context *ctx, const kernel_table *tried, const char *words)
{
    static const check_shape shapes[] = {{3, 20, 35, 20}, {2, 3, 5, 40}, {2, 3, 129, 130}};
    const phylonn_context on_cpu = {0};
    for (const back_end_check *check = back_end_checks; check->name; check++)
        for (int64_t i = 0; strstr(check->name, words) && i < COUNT_OF(shapes); i++)
            RETURN_IF_FAILED(
                compare_back_ends(ctx, tried, host_kernels(&on_cpu), check, shapes[i]));
    return PHYLONN_OK;
}
