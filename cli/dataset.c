#include "results.h"
#include "source.h"

static phylonn_status fill(phylonn_context *ctx, arguments *args, phylonn_output *file)
{
    tree_source source = {0};
    phylonn_status status = source_open(ctx, args, &source);
    if (args->has_seed) args->dataset.seed = args->seed;
    args->dataset.statistics = args->statistics;
    if (status == PHYLONN_OK && source.model) {
        phylonn_simulate_options *trees = &args->simulate;
        trees->prior = args->prior;
        trees->ranges = args->ranges;
        trees->tree = args->tree;
        trees->age = args->age;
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
    const char *complaint = source_complaint(args);
    if (!complaint && (args->count != PHYLONN_PRESET) != (args->model && !args->trees))
        complaint = "needs --count when it simulates, and only then";
    if (complaint) {
        say("dataset %s; as in: %s", complaint, dataset_command.example);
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
    bool makes = args->model || args->trees || args->rest || args->statistics || choice->min_tips ||
                 choice->max_tips || choice->where || choice->balance || choice->split != 1;
    if (args->file_count == 1 && !args->dataset_file) {
        args->dataset_file = args->files[0];
    } else if (args->file_count) {
        say("dataset takes one dataset file");
        return EXIT_USAGE;
    }
    const phylonn_simulate_options *trees = &args->simulate;
    if ((trees->at || trees->sampling > 0 || trees->representative) &&
        (!args->model || args->trees)) {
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

static const option_entry options[] = {
    OPTION("at", "NAME=V,...", VALUE_LIST, simulate.at, "as for `phylonn simulate`"),
    OPTION("sampling", "F", VALUE_POSITIVE, simulate.sampling, "likewise"),
    OPTION("representative", "R", VALUE_TEXT, simulate.representative, "likewise"),
    OPTION("min-tips", "N", VALUE_INTEGER, dataset.min_tips, "leave out smaller trees"),
    OPTION("max-tips", "N", VALUE_INTEGER, dataset.max_tips, "and larger ones"),
    OPTION("where", "NAME=A:B", VALUE_LIST, dataset.where,
           "keep those with the parameter in this range"),
    OPTION("balance", "N", VALUE_INTEGER, dataset.balance, "keep at most N of each size class"),
    OPTION("class-tips", "N", VALUE_INTEGER, dataset.class_tips, "the width of a class (100)"),
    OPTION("split", "F", VALUE_POSITIVE, dataset.split, "keep this share of what is left"),
    OPTION("rest", "FILE", VALUE_TEXT, rest, "write the trees left out to a second dataset"),
    OPTION("statistics", NULL, VALUE_FLAG, statistics, "cache the 54 statistics too, for the dnn"),
    OPTION("export", "FILE", VALUE_TEXT, export_to,
           "write a dataset's trees as Newick, and their parameters to --truth"),
    {0},
};

const command dataset_command = {
    .name = "dataset",
    .summary = "Store trees to train on; or filter, split, describe or export such a file",
    .operands = " [DATASET]",
    .options = {source_options, options},
    .example = "phylonn dataset --model ddd --prior paper --count 100000 -o ddd.dataset",
    .shares_ranks = true,
    .writes_data = true,
    .run = run_dataset,
};
