#include "sequence/infer/network/fit.h"

#include "core/options.h"
#include "nn/checkpoint.h"
#include "nn/device_choice.h"
#include "nn/history.h"

enum { MAX_COUNT = 1 << 26, MAX_EPOCHS = 10000, MAX_BATCH = 1 << 16 };
enum { MOST_VALIDATING = 500, MOST_CHUNKS = 8, MAX_GRADIENT_FLOATS = 1 << 30 };

#define GIVEN_OR(given, preset) ((given) == PHYLONN_PRESET ? (preset) : (given))

phylonn_status sequence_plan(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             sequence_recipe preset, training_task *task)
{
    *task = (training_task){
        .training_count = GIVEN_OR(options->count, preset.count),
        .batch = GIVEN_OR(options->batch, preset.batch),
        .epochs = GIVEN_OR(options->epochs, preset.epochs),
        .seed = options->seed,
        .settings = {.plan = SCHEDULE_ONE_CYCLE,
                     .learning_rate = GIVEN_OR(options->learning_rate, preset.learning_rate),
                     .weight_decay = options->weight_decay,
                     .beta1 = 0.9,
                     .beta2 = 0.99,
                     .epsilon = 1e-8,
                     .max_norm = 2}};
    const struct {
        const char *name;
        double value, low, high;
    } ranges[] = {{"count", (double)task->training_count, 1, MAX_COUNT},
                  {"epochs", (double)task->epochs, 1, MAX_EPOCHS},
                  {"batch", (double)task->batch, 1, MAX_BATCH},
                  {"the learning rate", task->settings.learning_rate, 1e-9, 1},
                  {"the weight decay", task->settings.weight_decay, 0, 1}};
    for (int64_t i = 0; i < COUNT_OF(ranges); i++)
        RETURN_IF_FAILED(options_require_between(ctx, ranges[i].name, ranges[i].value,
                                                 ranges[i].low, ranges[i].high));
    task->validation_count = MIN(parts_of(task->training_count, 10), MOST_VALIDATING);
    task->chunk = parts_of(task->batch, MOST_CHUNKS);
    return PHYLONN_OK;
}

typedef struct figure {
    const char *key;
    double value;
} figure;

static phylonn_status record(phylonn_context *ctx, json_t *metadata, const figure *figures,
                             int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        RETURN_IF_FAILED(metadata_set(ctx, metadata, figures[i].key, "%.10g", figures[i].value));
    return PHYLONN_OK;
}

typedef struct fitting {
    const char *path;
    checkpoint point;
} fitting;

static phylonn_status after_epoch(phylonn_context *ctx, void *user, double training_loss,
                                  double validation_loss)
{
    const fitting *run = user;
    RETURN_IF_FAILED(history_add(ctx, run->point.history, run->point.names[0],
                                 run->point.state.result.epochs_run, training_loss,
                                 validation_loss));
    return run->path ? checkpoint_save(ctx, run->path, &run->point) : PHYLONN_OK;
}

static phylonn_status fit(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                          const training_task *task, phylonn_sequence_network *net,
                          checkpoint *point)
{
    const figure plan[] = {{"training_samples", (double)task->training_count},
                           {"validation_samples", (double)task->validation_count},
                           {"fresh", options->fresh != 0},
                           {"epochs", (double)task->epochs},
                           {"batch", (double)task->batch},
                           {"learning_rate", task->settings.learning_rate},
                           {"weight_decay", task->settings.weight_decay}};
    RETURN_IF_FAILED(record(ctx, net->metadata, plan, COUNT_OF(plan)));
    RETURN_IF_FAILED(checkpoint_begin_member(ctx, 0, point));
    if (options->resume) RETURN_IF_FAILED(checkpoint_load(ctx, options->checkpoint, point));
    RETURN_IF_FAILED(train_network(ctx, task, &net->parameters, &point->state));
    const training_result *result = &point->state.result;
    const figure outcome[] = {{"best_epoch", (double)result->best_epoch},
                              {"training_loss", result->training_loss},
                              {"validation_loss", result->validation_loss}};
    RETURN_IF_FAILED(record(ctx, net->metadata, outcome, COUNT_OF(outcome)));
    return metadata_set_json(ctx, net->metadata, "history", json_incref(point->history));
}

typedef struct simulated_task {
    fitting run;
    const evolver *source;
    const phylonn_sequence_network *net;
    alignment_loss add_loss;
    int64_t count, validation_count;
    bool is_fresh;
} simulated_task;

static phylonn_status fit_with(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                               training_task task, phylonn_sequence_network *net, fitting *run)
{
    *run = (fitting){options->checkpoint,
                     {.run = net->metadata,
                      .member_count = 1,
                      .members = {&net->parameters},
                      .names = {net->kind->name}}};
    task.after_epoch = after_epoch;
    task.user = run;
    phylonn_status status = fit(ctx, options, &task, net, &run->point);
    checkpoint_release(&run->point);
    return status;
}

phylonn_status sequence_fit(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            training_task task, phylonn_sequence_network *net)
{
    fitting run;
    return fit_with(ctx, options, task, net, &run);
}

/* The evolver's first alignments validate, so that they are the same in every epoch. */
static void add_losses(tape *t, const void *shared, const int64_t *samples, int64_t count)
{
    const simulated_task *job = shared;
    int64_t epoch = job->is_fresh ? job->run.point.state.result.epochs_run : 0;
    leaf_tree tree = {0};
    for (int64_t i = 0; t->status == PHYLONN_OK && i < count; i++) {
        int64_t index = samples[i] >= job->count
                            ? samples[i] - job->count
                            : job->validation_count + epoch * job->count + samples[i];
        phylonn_alignment *alignment = NULL;
        t->status = evolver_draw(t->ctx, job->source, index, &tree, &alignment);
        if (t->status == PHYLONN_OK) job->add_loss(t, job->net, alignment, &tree);
        phylonn_alignment_free(alignment);
    }
    leaf_tree_release(&tree);
}

phylonn_status sequence_fit_alignments(phylonn_context *ctx,
                                       const phylonn_train_sequences_options *options,
                                       const evolver *source, sequence_recipe preset,
                                       alignment_loss add_loss, double work,
                                       phylonn_sequence_network *net)
{
    training_task task;
    RETURN_IF_FAILED(sequence_plan(ctx, options, preset, &task));
    /* One alignment fills a tape, and each of a batch has a gradient of its own. */
    task.chunk = 1;
    int64_t most_batch = MAX_GRADIENT_FLOATS / net->parameters.size;
    if (MIN(task.batch, task.training_count) > most_batch)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "a network of this size takes a batch of up to %lld",
                        (long long)most_batch);
    simulated_task job = {.source = source,
                          .net = net,
                          .add_loss = add_loss,
                          .count = task.training_count,
                          .validation_count = task.validation_count,
                          .is_fresh = options->fresh != 0};
    task.add_losses = add_losses;
    task.shared = &job;
    device_begin_call(ctx, 3 * work * (double)task.epochs * (double)task.training_count);
    phylonn_status status = fit_with(ctx, options, task, net, &job.run);
    device_end_call(ctx);
    return status;
}
