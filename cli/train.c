/* The command `train`, which trains a network on trees. */
#include "commands.h"
#include "figures.h"
#include "messages.h"
#include "source.h"
#include "training_run.h"

static phylonn_status train(phylonn_context *ctx, arguments *args, phylonn_estimator **network)
{
    tree_source source = {0};
    phylonn_train_options *options = &args->train;
    options->resume = args->resume;
    phylonn_status status = source_open(ctx, args, &source);
    if (status == PHYLONN_OK) status = training_seed(ctx, args, &options->seed);
    if (status == PHYLONN_OK && source.model) {
        options->prior = args->simulate.prior;
        options->ranges = args->simulate.ranges;
        options->tree = args->simulate.tree;
        options->age = args->simulate.age;
        status = phylonn_train(ctx, source.model, options, network);
    } else if (status == PHYLONN_OK) {
        status = source.reader ? phylonn_train_trees(ctx, source.reader, source.truth,
                                                     &args->columns, options, network)
                               : phylonn_train_dataset(ctx, args->dataset_file, options, network);
    }
    source_release(&source);
    return status;
}

static phylonn_status write_log(results *log, const phylonn_estimator *network)
{
    phylonn_table *history;
    phylonn_status status = phylonn_estimator_history(log->ctx, network, &history);
    return training_write_log(log, status, history);
}

static phylonn_status write_figures(figure_folder *folder, const phylonn_estimator *network)
{
    phylonn_table *figures;
    phylonn_status status = phylonn_estimator_figures(folder->ctx, network, &figures);
    if (status == PHYLONN_OK) status = folder->sink(folder, figures);
    phylonn_table_free(figures);
    return status;
}

static int train_to_file(phylonn_context *ctx, arguments *args)
{
    results summary, log = {0};
    figure_folder figures = {0};
    phylonn_output *file = NULL;
    phylonn_estimator *network = NULL;
    phylonn_status status = results_open(ctx, NULL, args->format, 0, show_columns, &summary);
    /* Opened first, so that a bad path costs no training. */
    if (status == PHYLONN_OK) status = phylonn_output_open(ctx, args->output, &file);
    if (status == PHYLONN_OK && args->log)
        status = results_open(ctx, args->log, NULL, PHYLONN_TSV, show_columns, &log);
    if (status == PHYLONN_OK) status = figure_folder_open(ctx, args, &figures);
    if (status == PHYLONN_OK) status = train(ctx, args, &network);
    if (status == PHYLONN_OK) status = results_save_network(&summary, args, network, file);
    if (status == PHYLONN_OK && args->log) status = write_log(&log, network);
    if (status == PHYLONN_OK && figures.sink) status = write_figures(&figures, network);
    phylonn_estimator_free(network);
    phylonn_output_free(file);
    phylonn_output_free(log.output);
    return training_finish(&summary, args, status);
}

static int run_train(phylonn_context *ctx, arguments *args)
{
    const char *misuse = args->output ? source_misuse(args) : "needs -o FILE";
    if (misuse) {
        say("train %s; as in: %s", misuse, train_command.example);
        return EXIT_USAGE;
    }
    return training_run(ctx, args, train_to_file);
}

const command train_command = {
    .name = "train",
    .summary = "Train a network on simulated trees, ours or yours",
    .options = train_command_options,
    .example = "phylonn train --model ddd --range K=5:200:log -o small-clades.safetensors",
    .shares_ranks = true,
    .run = run_train,
};
