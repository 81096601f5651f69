#include "diversification/methods/network/training/fit.h"

#include "diversification/methods/network/encoders/principal_axes.h"
#include "nn/checkpoint.h"
#include "nn/device_choice.h"
#include "nn/half.h"
#include "nn/history.h"
#include "nn/losses.h"

/* One thread's memory for finding residuals. */
typedef struct residual_worker {
    tape t;
    device_view weights;
} residual_worker;

typedef struct fitting {
    corpus *data;
    phylonn_estimator *estimator;
    neural_net *net; /* The member that is being trained. */
    checkpoint point;
    residual_worker *workers;
} fitting;

static void add_losses(tape *t, const void *shared, const int64_t *samples, int64_t count)
{
    const fitting *run = shared;
    const phylonn_estimator *estimator = run->estimator;
    int64_t width = estimator->head.shape.dimensions;
    example_batch batch = corpus_batch(t, run->data, estimator, run->net, samples, count);
    float *rows = tape_host_memory(t, (size_t)(count * width) * sizeof *rows);
    if (!rows) return;
    for (int64_t i = 0; i < count; i++)
        memcpy(rows + i * width, run->data->targets + samples[i] * width,
               (size_t)width * sizeof *rows);
    tensor *outputs = network_forward(t, run->net, &batch),
           *targets = tape_input(t, rows, count, width);
    if (estimator->design.head == HEAD_POSTERIOR)
        mixture_loss(t, outputs, targets, estimator->head.shape);
    else if (estimator->design.head == HEAD_CLASSES)
        class_loss(t, outputs, targets, 1);
    else
        huber_loss(t, outputs, targets, estimator->design.values[HUBER_DELTA]);
}

/* Returns the loss of giving the prior as every answer, on the examples from `first` to `end`. The
 * targets are probits, whose prior is the standard normal, so this is about 1.42 for each
 * parameter. */
static double prior_loss(const fitting *run, int64_t first, int64_t end)
{
    const int64_t width = run->estimator->head.shape.dimensions;
    double sum = 0;
    for (int64_t i = first * width; i < end * width; i++)
        sum += (log(2 * M_PI) + pow(run->data->targets[i], 2)) / 2;
    return sum / (double)(end - first);
}

/* Fails if a posterior head is clearly worse than ignoring the tree, and says why it is. */
static phylonn_status require_learning(phylonn_context *ctx, const fitting *run)
{
    const training_result *result = &run->point.state.result;
    const int64_t trained = run->data->training_count;
    const double allowance = 0.6 * (double)run->estimator->head.shape.dimensions;
    const double baseline = prior_loss(run, trained, run->data->store.count);
    if (result->validation_loss <= baseline + allowance) return PHYLONN_OK;
    if (result->training_loss < prior_loss(run, 0, trained))
        return ctx_fail(
            ctx, PHYLONN_ERR_NUMERIC,
            "the network learned its %lld training trees by heart: on other trees its loss (a "
            "measure of error) is %.3g, which is worse than the prior's %.3g; train on more trees",
            (long long)trained, result->validation_loss, baseline);
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                    "training diverged: the validation loss (the error on trees that were held "
                    "back) is %.3g, which is worse than the prior's; lower the learning rate",
                    result->validation_loss);
}

static phylonn_status train_member(phylonn_context *ctx, fitting *run, training_task task)
{
    static const char *const stages[] = {[ENCODER_GNN] = "training the gnn",
                                         [ENCODER_DNN] = "training the dnn",
                                         [ENCODER_LSTM] = "training the lstm"};
    neural_net *net = run->net;
    task.training_count = run->data->training_count;
    task.validation_count = run->data->store.count - task.training_count;
    task.add_losses = add_losses;
    task.shared = run;
    task.validation_chunk = network_chunk(ctx, net);
    if (device_kernels(ctx)->memory) task.chunk = task.batch;
    if (run->estimator->design.architecture->member_count > 1) task.stage = stages[net->encoders];
    net->gnn.losses.padded_nodes = 2 * run->data->most_tips - 1;
    if (!run->point.state.result.epochs_run)
        network_randomise(net, run->data->most_tips, task.seed);
    RETURN_IF_FAILED(checkpoint_train(ctx, &run->point, task));
    return run->estimator->design.head == HEAD_POSTERIOR ? require_learning(ctx, run) : PHYLONN_OK;
}

enum { RESIDUAL_BLOCK = 128 };

static phylonn_status subtract_block(phylonn_context *ctx, void *shared, int64_t worker,
                                     int64_t block)
{
    const fitting *run = shared;
    const neural_net *net = run->net;
    corpus *data = run->data;
    tape *t = &run->workers[worker].t;
    device_view *weights = &run->workers[worker].weights;
    RETURN_IF_FAILED(tape_open_with_weights(ctx, &net->parameters, t, weights));
    int64_t samples[RESIDUAL_BLOCK], first = block * RESIDUAL_BLOCK;
    int64_t count = MIN(RESIDUAL_BLOCK, data->store.count - first);
    int64_t width = estimator_outputs(run->estimator);
    for (int64_t i = 0; i < count; i++) samples[i] = first + i;
    for (int64_t at = 0, size = network_chunk(ctx, net); at < count; at += size) {
        const float *outputs;
        tape_begin(ctx, t, &net->parameters, weights->data, NULL, 0);
        example_batch batch =
            corpus_batch(t, data, run->estimator, net, samples + at, MIN(size, count - at));
        RETURN_IF_FAILED(tape_read(t, network_forward(t, net, &batch), &outputs));
        for (int64_t i = 0; i < batch.count * width; i++)
            data->targets[(first + at) * width + i] -= outputs[i];
    }
    return ctx_report(ctx, first + count);
}

/* Leaves in the targets what this member does not explain. */
static phylonn_status subtract_member(phylonn_context *ctx, fitting *run)
{
    int64_t blocks = parts_of(run->data->store.count, RESIDUAL_BLOCK);
    thread_team *team;
    ctx_begin_stage(ctx, "finding residuals", run->data->store.count);
    RETURN_IF_FAILED(team_start(ctx, device_kernels(ctx)->memory ? 1 : blocks, &team));
    run->workers = mem_zeroed(ctx, team_size(team), sizeof *run->workers);
    phylonn_status status =
        run->workers ? team_for(team, blocks, subtract_block, run) : PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; run->workers && i < team_size(team); i++) {
        device_view_close(&run->workers[i].t.dev, &run->workers[i].weights);
        tape_close(&run->workers[i].t);
    }
    mem_free(run->workers);
    team_stop(team);
    return status;
}

/* In an ensemble, each key starts with its member's name. */
static phylonn_status record_figures(phylonn_context *ctx, const checkpoint *point, int member,
                                     const named_number *figures, int64_t count)
{
    const char *prefix = point->member_count == 1 ? "" : point->names[member];
    return metadata_set_numbers(ctx, point->run, prefix, 8, figures, count);
}

static phylonn_status record_plans(phylonn_context *ctx, const fitting *run,
                                   const training_task *plans)
{
    json_t *metadata = run->estimator->metadata;
    const corpus *data = run->data;
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "seed", "%llu", (unsigned long long)plans->seed));
    RETURN_IF_FAILED(
        metadata_set_number(ctx, metadata, "training_trees", (double)data->training_count));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "validation_trees",
                                         (double)(data->store.count - data->training_count)));
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "trees_checksum", "%08lx", data->store.checksum));
    RETURN_IF_FAILED(
        metadata_set(ctx, metadata, "schedule", "%s", schedule_names[plans->settings.plan]));
    for (int m = 0; m < run->point.member_count; m++) {
        const named_number figures[] = {{"batch", (double)plans[m].batch},
                                        {"planned_epochs", (double)plans[m].epochs},
                                        {"patience", (double)plans[m].patience},
                                        {"learning_rate", plans[m].settings.learning_rate},
                                        {"weight_decay", plans[m].settings.weight_decay}};
        RETURN_IF_FAILED(record_figures(ctx, &run->point, m, figures, COUNT_OF(figures)));
    }
    return PHYLONN_OK;
}

static phylonn_status record_results(phylonn_context *ctx, const checkpoint *point)
{
    for (int m = 0; m < point->member_count; m++) {
        const training_result result = history_result(point->history, point->names[m]);
        const named_number figures[] = {{"epochs", (double)result.epochs_run},
                                        {"best_epoch", (double)result.best_epoch},
                                        {"training_loss", result.training_loss},
                                        {"validation_loss", result.validation_loss}};
        RETURN_IF_FAILED(record_figures(ctx, point, m, figures, COUNT_OF(figures)));
    }
    return metadata_set_json(ctx, point->run, "history", json_incref(point->history));
}

static phylonn_status fit(phylonn_context *ctx, fitting *run, const training_task *plans,
                          bool resumes)
{
    phylonn_estimator *estimator = run->estimator;
    const architecture *form = estimator->design.architecture;
    RETURN_IF_FAILED(record_plans(ctx, run, plans));
    RETURN_IF_FAILED(checkpoint_start(ctx, &run->point, resumes));
    for (int m = 0; m < form->member_count; m++) {
        run->net = &estimator->members[m];
        if (m > run->point.member) RETURN_IF_FAILED(checkpoint_begin_member(ctx, m, &run->point));
        if (m == run->point.member) RETURN_IF_FAILED(train_member(ctx, run, plans[m]));
        if (form->combine == COMBINE_SUM && m + 1 < form->member_count)
            RETURN_IF_FAILED(subtract_member(ctx, run));
    }
    const neural_net *first = &estimator->members[0];
    if (run->data->whitening)
        RETURN_IF_FAILED(
            whitening_fold(ctx, run->data->whitening, first->ltt.features, first->ltt.width,
                           parameter_values(&first->parameters, first->ltt.input.weight)));
    /* The network in memory must give the same answers as its file will. */
    for (int m = 0; estimator->design.is_half && m < form->member_count; m++) {
        const parameter_set *set = &estimator->members[m].parameters;
        for (int64_t i = 0; i < set->size; i++)
            set->values[i] = half_to_float(half_from_float(set->values[i]));
    }
    return record_results(ctx, &run->point);
}

phylonn_status fit_members(phylonn_context *ctx, const phylonn_train_options *options,
                           const training_task *plans, corpus *data, phylonn_estimator *estimator)
{
    _Static_assert((int)MAX_MEMBERS <= (int)CHECKPOINT_MEMBERS, "a checkpoint holds every member");
    fitting run = {.data = data, .estimator = estimator};
    run.point.path = options->checkpoint;
    run.point.run = estimator->metadata;
    run.point.member_count = estimator->design.architecture->member_count;
    double work = 0;
    for (int m = 0; m < run.point.member_count; m++) {
        neural_net *net = &estimator->members[m];
        run.point.members[m] = &net->parameters;
        run.point.names[m] = member_name(net->encoders);
        const double forward = network_work(net, (double)data->store.count, (double)data->all_tips);
        work += 3 * (double)plans[m].epochs * forward; /* A backward pass takes twice as much. */
    }
    device_begin_call(ctx, work);
    phylonn_status status = fit(ctx, &run, plans, options->resume);
    device_end_call(ctx);
    checkpoint_release(&run.point);
    return status;
}
