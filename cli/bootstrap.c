/* `bootstrap` and `lrtest`, which simulate trees at a fit and fit them again. */
#include "arguments.h"
#include "commands.h"
#include "figures.h"
#include "inputs.h"
#include "journal.h"

static int run_bootstrap(phylonn_context *ctx, arguments *args)
{
    if (results_share_output(args)) return EXIT_USAGE;
    results out, replicates = {0};
    inputs in = {0};
    figure_folder figures = {0};
    phylonn_bootstrap_options *options = &args->bootstrap;
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_bootstraps, &out);
    out.quiet = args->quiet;
    out.state.level = args->estimate.level;
    if (status == PHYLONN_OK && args->second_table) {
        status = results_open_shard(ctx, args, args->second_table, NULL, PHYLONN_TSV, show_columns,
                                    &replicates);
        options->replicates_sink = results_write;
        options->replicates_user = &replicates;
    }
    if (status == PHYLONN_OK) status = inputs_open(ctx, args, &in, &out);
    if (status == PHYLONN_OK) status = figure_folder_open(ctx, args, &figures);
    if (status == PHYLONN_OK) {
        args->estimate.figures_sink = figures.sink;
        args->estimate.figures_user = &figures;
        options->estimate = &args->estimate;
        options->seed = arguments_seed(args);
        status = phylonn_bootstrap_stream(ctx, in.reader, options, results_write_trees, &out);
    }
    inputs_close(&in);
    return results_close(&out, results_close_second(&replicates, &out, status));
}

static int run_lrtest(phylonn_context *ctx, arguments *args)
{
    results out;
    inputs in = {0};
    phylonn_lrtest_options *options = &args->lrtest;
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_lrtests, &out);
    out.quiet = args->quiet;
    out.state.level = options->alpha;
    if (status == PHYLONN_OK) status = inputs_open_with_count(ctx, args, &in, &out);
    if (status == PHYLONN_OK) {
        options->seed = arguments_seed(args);
        options->species = args->estimate.species;
        options->species_table = args->estimate.species_table;
        status = phylonn_lrtest_stream(ctx, in.reader, options, results_write_trees, &out);
    }
    inputs_close(&in);
    return results_close(&out, status);
}

const command bootstrap_command = {
    .name = "bootstrap",
    .summary = "Simulate trees at an estimate, and estimate again on each",
    .takes_trees = true,
    .options = bootstrap_command_options,
    .example = "phylonn bootstrap whales.nwk --species 89 --model ddd --seed 1",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_bootstrap,
};

const command lrtest_command = {
    .name = "lrtest",
    .summary = "Test for diversity dependence by a bootstrap likelihood ratio, with its power",
    .takes_trees = true,
    .options = lrtest_command_options,
    .example = "phylonn lrtest whales.nwk --species 89 --seed 1",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_lrtest,
};
