#include "nn/trainer.h"

#include "core/memory.h"
#include "run/cluster.h"
#include "run/shard.h"

#include <math.h>

enum {
    SLICE = 1 << 13, /* on the host, the optimiser's work is shared out in this many weights */
    /* Only fetching the losses waits for a device. Until then, the host prepares batches ahead. */
    STEPS_BETWEEN_FETCHES = 16,
    /* After an epoch of fewer steps, measure_statistics() runs on a few batches. */
    LONG_EPOCH = 100,
    MEASURING_BATCHES = 8,
};

typedef struct trainer {
    const training_task *task;
    parameter_set *parameters;
    training_state *progress;
    thread_team *team;
    int64_t ranks;
    tape *tapes; /* one for each worker; the first one's device owns `weights` */
    int64_t *order;
    float *losses; /* of the chunks since the last fetch */
    int64_t validation_chunk, pending, slice, slices, steps_per_epoch, first_step, step;
    /* These six lie in one block on the device, in this order. Each chunk has a gradient. */
    float *weights, *mean, *variance, *gradients;
    float *squares, *device_losses;
    float *staged;   /* on the host: what a device exchanges with other ranks */
    float *measured; /* on the host: the statistics of batch normalisation */
    /* The round in progress. */
    const int64_t *samples;
    int64_t sample_count;       /* of all ranks */
    int64_t own_first, own_end; /* this rank's */
    int64_t chunk, chunks;
    bool is_validating, is_spare;
    adamw_step update;
} trainer;

static phylonn_status run_chunk(phylonn_context *ctx, void *shared, int64_t worker, int64_t chunk)
{
    trainer *run = shared;
    const training_task *task = run->task;
    tape *t = &run->tapes[worker];
    if (run->is_validating) RETURN_IF_FAILED(ctx_poll(ctx));
    tape_begin(ctx, t, run->parameters, run->weights,
               run->is_validating ? NULL : run->gradients + chunk * run->parameters->size,
               1 / (float)run->sample_count);
    int64_t first = run->own_first + chunk * run->chunk;
    t->joins_ranks = run->ranks > 1 && task->chunk >= task->batch;
    t->is_spare = run->is_spare;
    t->team = run->chunks == 1 ? run->team : NULL;
    t->random =
        random_open(task->seed, RANDOM_DROPOUT, (uint64_t)(run->step * task->batch + first));
    task->add_losses(t, task->shared, run->samples + first, MIN(run->chunk, run->own_end - first));
    RETURN_IF_FAILED(tape_finish(t, NULL));
    t->dev.kernels->add(t->dev.session, run->device_losses + run->pending + chunk, t->loss, 1,
                        false);
    return PHYLONN_OK;
}

static phylonn_status run_samples(phylonn_context *ctx, trainer *run, int64_t first, int64_t count)
{
    run->samples = run->order + first;
    run->sample_count = count;
    run->is_validating = first >= run->task->training_count;
    run->chunk = run->is_validating ? run->validation_chunk : run->task->chunk;
    const shard part = {ctx->cluster.rank, run->ranks};
    run->is_spare = part.index >= count;
    run->own_first = run->is_spare ? 0 : shard_first(part, count);
    run->own_end = run->is_spare ? 1 : shard_end(part, count);
    run->chunks = parts_of(run->own_end - run->own_first, run->chunk);
    RETURN_IF_FAILED(run->chunks == 1 ? run_chunk(ctx, run, 0, 0)
                                      : team_for(run->team, run->chunks, run_chunk, run));
    if (!run->is_spare) run->pending += run->chunks;
    return PHYLONN_OK;
}

static phylonn_status fetch_losses(phylonn_context *ctx, trainer *run, double *total)
{
    RETURN_IF_FAILED(device_download(ctx, &run->tapes[0].dev, run->losses, run->device_losses,
                                     (size_t)run->pending * sizeof *run->losses));
    if (ctx->cluster.rank) *total = 0; /* the first rank carries the sum so far */
    for (int64_t i = 0; i < run->pending; i++) *total += run->losses[i];
    run->pending = 0;
    return cluster_total(ctx, total, 1);
}

static phylonn_status square_slice(UNUSED phylonn_context *ctx, void *shared, int64_t worker,
                                   int64_t slice)
{
    const trainer *run = shared;
    const device *dev = &run->tapes[worker].dev;
    int64_t count = MIN(run->slice, run->parameters->trained_size - slice * run->slice);
    const float *total = run->gradients + slice * run->slice;
    dev->kernels->zero(dev->session, run->squares + slice, 1);
    dev->kernels->sum(dev->session, run->squares + slice, total, count, true);
    return PHYLONN_OK;
}

/* Adds up the chunks' gradients. Without other ranks that is the total, so it is squared at once,
 * while the slice is in the cache. */
static phylonn_status add_chunks(phylonn_context *ctx, void *shared, int64_t worker, int64_t slice)
{
    const trainer *run = shared;
    const device *dev = &run->tapes[worker].dev;
    int64_t size = run->parameters->size;
    int64_t count = MIN(run->slice, run->parameters->trained_size - slice * run->slice);
    float *total = run->gradients + slice * run->slice;
    for (int64_t chunk = 1; chunk < run->chunks; chunk++)
        dev->kernels->add(dev->session, total, total + chunk * size, count, true);
    if (run->is_spare) dev->kernels->zero(dev->session, total, count);
    return run->ranks == 1 ? square_slice(ctx, shared, worker, slice) : PHYLONN_OK;
}

static phylonn_status update_slice(UNUSED phylonn_context *ctx, void *shared, int64_t worker,
                                   int64_t slice)
{
    const trainer *run = shared;
    const device *dev = &run->tapes[worker].dev;
    int64_t at = slice * run->slice;
    dev->kernels->adamw(dev->session, run->weights + at, run->mean + at, run->variance + at,
                        run->gradients + at, MIN(run->slice, run->parameters->trained_size - at),
                        &run->update);
    return PHYLONN_OK;
}

static phylonn_status diverged(phylonn_context *ctx)
{
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "training diverged, which means that the network's errors grew without bound; "
                    "lower the learning rate");
}

/* Sums `count` floats on the device over the ranks, or gives all the ranks those of the first. */
static phylonn_status exchange(phylonn_context *ctx, trainer *run, float *values, int64_t count,
                               bool sums)
{
    const device *dev = &run->tapes[0].dev;
    const size_t bytes = (size_t)count * sizeof *values;
    float *host = run->staged ? run->staged : values;
    if (run->staged) RETURN_IF_FAILED(device_download(ctx, dev, host, values, bytes));
    RETURN_IF_FAILED(sums ? cluster_sum(ctx, host, count)
                          : cluster_broadcast(ctx, host, (int64_t)bytes));
    if (run->staged) device_upload(dev, values, host, bytes);
    return PHYLONN_OK;
}

static phylonn_status update_weights(phylonn_context *ctx, trainer *run)
{
    RETURN_IF_FAILED(team_for(run->team, run->slices, add_chunks, run));
    if (run->ranks > 1) {
        RETURN_IF_FAILED(exchange(ctx, run, run->gradients, run->parameters->trained_size, true));
        RETURN_IF_FAILED(team_for(run->team, run->slices, square_slice, run));
    }
    run->update =
        optimiser_step(&run->task->settings, run->step++, run->steps_per_epoch * run->task->epochs,
                       run->squares, run->slices);
    return team_for(run->team, run->slices, update_slice, run);
}

/* Puts the training samples in an order that depends on the seed and the epoch alone. */
static void shuffle(trainer *run, int64_t epoch)
{
    random_stream random = random_open(run->task->seed, RANDOM_SHUFFLE, (uint64_t)epoch);
    for (int64_t i = 0; i < run->task->training_count; i++) {
        int64_t j = random_below(&random, i + 1);
        run->order[i] = run->order[j];
        run->order[j] = i;
    }
}

/* Batch normalisation validates and predicts with running averages, which take dozens of steps to
 * forget their start and the earlier weights. A short epoch leaves them far off. So they are
 * averaged afresh from zero, with the weights held still, and divided by the weight so far. */
static phylonn_status measure_statistics(phylonn_context *ctx, trainer *run)
{
    const training_task *task = run->task;
    const device *dev = &run->tapes[0].dev;
    const int64_t count = run->parameters->size - run->parameters->trained_size;
    const int64_t batch = MIN(task->batch, task->training_count);
    const int64_t batches = MIN(task->training_count / batch, (int64_t)MEASURING_BATCHES);
    float *statistics = run->weights + run->parameters->trained_size;
    dev->kernels->zero(dev->session, statistics, count);
    for (int64_t i = 0; i < batches; i++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(run_samples(ctx, run, i * batch, batch));
    }
    double unused_loss = 0;
    RETURN_IF_FAILED(fetch_losses(ctx, run, &unused_loss));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, run->measured, count));
    const size_t bytes = (size_t)count * sizeof *statistics;
    RETURN_IF_FAILED(device_download(ctx, dev, run->measured, statistics, bytes));
    const float weight = (float)(1 - pow(1 - NORMALISATION_MOMENTUM, (double)batches));
    for (int64_t i = 0; i < count; i++) run->measured[i] /= weight;
    device_upload(dev, statistics, run->measured, bytes);
    return PHYLONN_OK;
}

static phylonn_status run_epoch(phylonn_context *ctx, trainer *run, int64_t epoch)
{
    const training_task *task = run->task;
    double training = 0, validation = 0;
    shuffle(run, epoch);
    /* Ranks on unlike processors round differently, and would drift apart. */
    RETURN_IF_FAILED(exchange(ctx, run, run->weights, STATE_ARRAYS * run->parameters->size, false));
    for (int64_t first = 0; first < task->training_count; first += task->batch) {
        RETURN_IF_FAILED(
            run_samples(ctx, run, first, MIN(task->batch, task->training_count - first)));
        RETURN_IF_FAILED(update_weights(ctx, run));
        if (run->step % STEPS_BETWEEN_FETCHES == 0 || run->step % run->steps_per_epoch == 0)
            RETURN_IF_FAILED(fetch_losses(ctx, run, &training));
        if (!isfinite(training)) return diverged(ctx);
        RETURN_IF_FAILED(ctx_report(ctx, run->step - run->first_step));
    }
    if (run->steps_per_epoch < LONG_EPOCH && run->parameters->size > run->parameters->trained_size)
        RETURN_IF_FAILED(measure_statistics(ctx, run));
    RETURN_IF_FAILED(run_samples(ctx, run, task->training_count, task->validation_count));
    RETURN_IF_FAILED(fetch_losses(ctx, run, &validation));
    ctx->progress.epoch = epoch;
    ctx->progress.training_loss = training / (double)task->training_count;
    ctx->progress.validation_loss = validation / (double)task->validation_count;
    return PHYLONN_OK;
}

bool training_result_add(training_result *result, double training_loss, double validation_loss)
{
    int64_t epoch = ++result->epochs_run;
    bool is_best = isfinite(validation_loss) &&
                   (!result->best_epoch || validation_loss < result->validation_loss);
    if (is_best) *result = (training_result){epoch, epoch, training_loss, validation_loss};
    return is_best;
}

static phylonn_status finish_epoch(phylonn_context *ctx, trainer *run)
{
    training_state *state = run->progress;
    const device *dev = &run->tapes[0].dev;
    double training = ctx->progress.training_loss, validation = ctx->progress.validation_loss;
    size_t bytes = (size_t)run->parameters->size * sizeof(float);
    if (training_result_add(&state->result, training, validation))
        RETURN_IF_FAILED(device_download(ctx, dev, run->parameters->values, run->weights, bytes));
    if (state->arrays)
        RETURN_IF_FAILED(
            device_download(ctx, dev, state->arrays, run->weights, STATE_ARRAYS * bytes));
    if (run->task->after_epoch)
        RETURN_IF_FAILED(run->task->after_epoch(ctx, run->task->user, training, validation));
    return ctx_poll(ctx);
}

static phylonn_status run_epochs(phylonn_context *ctx, trainer *run)
{
    const training_task *task = run->task;
    const training_result *result = &run->progress->result;
    RETURN_IF_FAILED(cluster_agree(ctx, result->epochs_run, "the checkpoint"));
    run->step = run->first_step = result->epochs_run * run->steps_per_epoch;
    ctx_begin_stage(ctx, task->stage ? task->stage : "training",
                    run->steps_per_epoch * task->epochs - run->first_step);
    for (int64_t epoch = result->epochs_run + 1; epoch <= task->epochs; epoch++) {
        if (task->patience && result->epochs_run - result->best_epoch >= task->patience) break;
        RETURN_IF_FAILED(run_epoch(ctx, run, epoch));
        RETURN_IF_FAILED(finish_epoch(ctx, run));
    }
    return result->best_epoch ? PHYLONN_OK : diverged(ctx);
}

static phylonn_status prepare_device(phylonn_context *ctx, trainer *run, int64_t chunks,
                                     int64_t losses)
{
    for (int64_t worker = 0; worker < team_size(run->team); worker++)
        RETURN_IF_FAILED(tape_open(ctx, true, &run->tapes[worker]));
    const device *dev = &run->tapes[0].dev;
    int64_t size = run->parameters->size,
            floats = (STATE_ARRAYS + chunks) * size + run->slices + losses;
    run->weights = device_allocate(ctx, dev, (size_t)floats * sizeof(float));
    if (!run->weights) return device_shortage(dev);
    dev->kernels->zero(dev->session, run->weights, floats);
    run->mean = run->weights + size;
    run->variance = run->mean + size;
    run->gradients = run->variance + size;
    run->squares = run->gradients + chunks * size;
    run->device_losses = run->squares + run->slices;
    bool resumes = run->progress->result.epochs_run > 0;
    device_upload(dev, run->weights, resumes ? run->progress->arrays : run->parameters->values,
                  (size_t)((resumes ? STATE_ARRAYS : 1) * size) * sizeof(float));
    return PHYLONN_OK;
}

static phylonn_status prepare(phylonn_context *ctx, trainer *run)
{
    const training_task *task = run->task;
    int64_t chunks = parts_of(MIN(task->batch, task->training_count), task->chunk);
    int64_t samples = task->training_count + task->validation_count;
    run->validation_chunk = task->validation_chunk ? task->validation_chunk : task->chunk;
    int64_t losses = MAX(STEPS_BETWEEN_FETCHES * chunks,
                         parts_of(task->validation_count, run->validation_chunk));
    run->slice = device_kernels(ctx)->memory ? run->parameters->trained_size : SLICE;
    run->slices = parts_of(run->parameters->trained_size, run->slice);
    run->steps_per_epoch = parts_of(task->training_count, task->batch);
    /* A device with its own memory is parallel by itself, and takes its work from one thread. */
    int64_t useful = task->chunk < task->batch ? chunks : MAX_PARTS;
    RETURN_IF_FAILED(team_start(ctx, device_kernels(ctx)->memory ? 1 : useful, &run->team));
    run->tapes = mem_zeroed(ctx, team_size(run->team), sizeof *run->tapes);
    run->order = mem_alloc(ctx, samples, sizeof *run->order);
    run->losses = mem_alloc(ctx, losses, sizeof *run->losses);
    if (!run->tapes || !run->order || !run->losses) return PHYLONN_ERR_MEMORY;
    if (run->ranks > 1 && device_kernels(ctx)->memory)
        RETURN_IF_FAILED(MEM_RESERVE(ctx, run->staged, STATE_ARRAYS * run->parameters->size));
    for (int64_t i = 0; i < samples; i++) run->order[i] = i;
    return prepare_device(ctx, run, chunks, losses);
}

phylonn_status train_network(phylonn_context *ctx, const training_task *task,
                             parameter_set *parameters, training_state *state)
{
    trainer run = {
        .task = task, .parameters = parameters, .progress = state, .ranks = cluster_ranks(ctx)};
    phylonn_status status = prepare(ctx, &run);
    if (status == PHYLONN_OK) status = run_epochs(ctx, &run);
    if (run.tapes) {
        device_release(&run.tapes[0].dev, run.weights);
        for (int64_t worker = 0; worker < team_size(run.team); worker++)
            tape_close(&run.tapes[worker]);
    }
    team_stop(run.team);
    mem_free(run.tapes);
    mem_free(run.order);
    mem_free(run.losses);
    mem_free(run.staged);
    mem_free(run.measured);
    return status;
}
