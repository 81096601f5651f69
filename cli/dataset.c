/* The command `dataset`, which writes, describes or exports a dataset file. */
#include "arguments.h"
#include "commands.h"
#include "messages.h"
#include "results.h"
#include "source.h"

static phylonn_status fill(phylonn_context *ctx, arguments *args, phylonn_output *file)
{
    tree_source source = {0};
    phylonn_status status = source_open(ctx, args, &source);
    if (args->has_seed) args->dataset.seed = args->seed;
    if (status == PHYLONN_OK && source.model) {
        phylonn_simulate_options *trees = &args->simulate;
        trees->count = args->count;
        trees->seed = arguments_seed(args);
        status = phylonn_dataset_simulate(ctx, source.model, trees, &args->dataset, file);
    } else if (status == PHYLONN_OK) {
        status = source.reader
                     ? phylonn_dataset_import(ctx, source.reader, source.truth, &args->columns,
                                              &args->dataset, file)
                     : phylonn_dataset_select(ctx, args->dataset_file, &args->dataset, file);
    }
    source_release(&source);
    return status;
}

static int write_dataset(phylonn_context *ctx, arguments *args)
{
    const char *misuse = source_misuse(args);
    const bool has_count = args->count != PHYLONN_PRESET;
    if (!misuse && has_count != source_simulates(args))
        misuse = "needs --count when it simulates, and only then";
    if (misuse) {
        say("dataset %s; as in: %s", misuse, dataset_command.example);
        return EXIT_USAGE;
    }
    phylonn_output *file = NULL, **rest = &args->dataset.rest;
    phylonn_status status = phylonn_output_open(ctx, args->output, &file);
    if (status == PHYLONN_OK && args->rest) status = phylonn_output_open(ctx, args->rest, rest);
    if (status == PHYLONN_OK) status = fill(ctx, args, file);
    if (status == PHYLONN_OK && *rest) status = phylonn_output_commit(ctx, *rest);
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, file);
    phylonn_output_free(*rest);
    phylonn_output_free(file);
    return exit_status_for(ctx, status);
}

static int export_dataset(phylonn_context *ctx, const arguments *args)
{
    results truth;
    phylonn_output *trees = NULL;
    phylonn_status status =
        results_open(ctx, args->truth, args->format, PHYLONN_TSV, show_columns, &truth);
    if (status == PHYLONN_OK) status = open_destination(ctx, args->export_to, &trees);
    if (status == PHYLONN_OK)
        status = phylonn_dataset_export(ctx, args->dataset_file, trees,
                                        args->truth ? results_write : NULL, &truth);
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, trees);
    phylonn_output_free(trees);
    return results_close(&truth, status);
}

static int describe_dataset(phylonn_context *ctx, const arguments *args)
{
    results out;
    phylonn_table *properties = NULL;
    phylonn_status status = results_open(ctx, NULL, args->format, 0, show_columns, &out);
    if (status == PHYLONN_OK)
        status = phylonn_dataset_describe(ctx, args->dataset_file, &properties);
    if (status == PHYLONN_OK) status = results_write(&out, properties);
    phylonn_table_free(properties);
    return results_close(&out, status);
}

static int run_dataset(phylonn_context *ctx, arguments *args)
{
    const phylonn_dataset_options *choice = &args->dataset;
    const bool selects = choice->min_tips || choice->max_tips || choice->where || choice->balance ||
                         choice->split != 1 || args->rest;
    const bool makes = args->model || args->trees || choice->statistics || selects;
    if (args->file_count == 1 && !args->dataset_file) {
        args->dataset_file = args->files[0];
    } else if (args->file_count) {
        say("dataset takes one dataset file");
        return EXIT_USAGE;
    }
    const phylonn_simulate_options *trees = &args->simulate;
    if ((trees->at || trees->sampling > 0 || trees->representative) && !source_simulates(args)) {
        say("dataset takes --at, --sampling and --representative only when it simulates");
        return EXIT_USAGE;
    }
    if (args->output && !args->export_to) return write_dataset(ctx, args);
    if (args->dataset_file && !makes && !args->output)
        return args->export_to ? export_dataset(ctx, args) : describe_dataset(ctx, args);
    say("dataset needs -o FILE to make or select trees, or else a dataset alone to describe or "
        "--export; as in: %s",
        dataset_command.example);
    return EXIT_USAGE;
}

const command dataset_command = {
    .name = "dataset",
    .summary = "Store trees to train on; or filter, split, describe or export such a file",
    .operands = " [DATASET]",
    .options = dataset_command_options,
    .example = "phylonn dataset --model ddd --prior paper --count 100000 -o ddd.dataset",
    .shares_ranks = true,
    .writes_data = true,
    .run = run_dataset,
};
