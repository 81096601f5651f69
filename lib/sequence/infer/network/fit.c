#include "sequence/infer/network/fit.h"

#include "core/options.h"
#include "nn/device_choice.h"

enum { MAX_COUNT = 1 << 26, MOST_VALIDATING = 500, MOST_CHUNKS = 8, MAX_GRADIENT_FLOATS = 1 << 30 };
enum { RECORDED_DIGITS = 10 };

phylonn_status sequence_plan(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                             sequence_preset preset, training_task *task)
{
    const int64_t count = GIVEN_OR(options->count, preset.count);
    RETURN_IF_FAILED(options_require_between(ctx, "count", (double)count, 1, MAX_COUNT));
    const training_recipe given = {options->epochs, options->batch, 0, options->learning_rate,
                                   options->weight_decay};
    RETURN_IF_FAILED(recipe_plan(ctx, given, preset.recipe, options->seed, task));
    task->training_count = count;
    task->validation_count = MIN(parts_of(task->training_count, 10), MOST_VALIDATING);
    task->chunk = parts_of(task->batch, MOST_CHUNKS);
    return PHYLONN_OK;
}

static phylonn_status fit(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                          const training_task *task, phylonn_sequence_network *net,
                          checkpoint *point)
{
    const named_number plan[] = {{"training_samples", (double)task->training_count},
                                 {"validation_samples", (double)task->validation_count},
                                 {"fresh", options->fresh != 0},
                                 {"epochs", (double)task->epochs},
                                 {"batch", (double)task->batch},
                                 {"learning_rate", task->settings.learning_rate},
                                 {"weight_decay", task->settings.weight_decay}};
    RETURN_IF_FAILED(
        metadata_set_numbers(ctx, net->metadata, "", RECORDED_DIGITS, plan, COUNT_OF(plan)));
    RETURN_IF_FAILED(checkpoint_start(ctx, point, options->resume));
    RETURN_IF_FAILED(checkpoint_train(ctx, point, *task));
    const training_result *result = &point->state.result;
    const named_number outcome[] = {{"best_epoch", (double)result->best_epoch},
                                    {"training_loss", result->training_loss},
                                    {"validation_loss", result->validation_loss}};
    RETURN_IF_FAILED(
        metadata_set_numbers(ctx, net->metadata, "", RECORDED_DIGITS, outcome, COUNT_OF(outcome)));
    return metadata_set_json(ctx, net->metadata, "history", json_incref(point->history));
}

phylonn_status sequence_fit(phylonn_context *ctx, const phylonn_train_sequences_options *options,
                            training_task task, phylonn_sequence_network *net, checkpoint *point)
{
    *point = (checkpoint){.path = options->checkpoint,
                          .run = net->metadata,
                          .member_count = 1,
                          .members = {&net->parameters},
                          .names = {net->kind->name}};
    const phylonn_status status = fit(ctx, options, &task, net, point);
    checkpoint_release(point);
    return status;
}

typedef struct simulated_task {
    checkpoint point;
    const evolver *source;
    const phylonn_sequence_network *net;
    alignment_loss add_loss;
    int64_t count, validation_count;
    bool is_fresh;
} simulated_task;

/* The evolver's first alignments validate, so that they are the same in every epoch. */
static void add_losses(tape *t, const void *shared, const int64_t *samples, int64_t count)
{
    const simulated_task *job = shared;
    int64_t epoch = job->is_fresh ? job->point.state.result.epochs_run : 0;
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
                                       const evolver *source, sequence_preset preset,
                                       alignment_loss add_loss, double work,
                                       phylonn_sequence_network *net)
{
    training_task task;
    RETURN_IF_FAILED(sequence_plan(ctx, options, preset, &task));
    /* One alignment fills a tape, and each of a batch has a gradient of its own. */
    task.chunk = 1;
    int64_t most_batch = MAX_GRADIENT_FLOATS / net->parameters.size;
    if (MIN(task.batch, task.training_count) > most_batch)
        return ctx_fail(
            ctx, PHYLONN_ERR_LIMIT,
            "a network of this size takes a batch of up to %lld alignments; lower the option batch",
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
    phylonn_status status = sequence_fit(ctx, options, task, net, &job.point);
    device_end_call(ctx);
    return status;
}
