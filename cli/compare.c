/* `compare` and `report`, which share their options. */
#include "commands.h"
#include "figures.h"
#include "inputs.h"
#include "journal.h"
#include "messages.h"

#include <unistd.h>

static phylonn_compare_options options_of(const arguments *args)
{
    const phylonn_estimate_options *shared = &args->estimate;
    phylonn_compare_options options = args->compare;
    if (args->has_seed) options.seed = args->seed;
    options.pool = shared->pool ? 1 : -args->separate;
    options.species = shared->species;
    options.species_most = shared->species_most;
    options.species_table = shared->species_table;
    return options;
}

static int run_compare(phylonn_context *ctx, arguments *args)
{
    results out;
    inputs in = {0};
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_comparisons, &out);
    out.quiet = args->quiet;
    if (status == PHYLONN_OK) status = inputs_open(ctx, args, &in, &out);
    phylonn_compare_options options = options_of(args);
    if (status == PHYLONN_OK)
        status = phylonn_compare_stream(ctx, in.reader, &options, results_write_trees, &out);
    inputs_close(&in);
    return results_close(&out, status);
}

/* Returns what is wrong with the arguments of `report`, or NULL. */
static const char *misuse_of_report(const arguments *args)
{
    if (args->format) return "writes HTML, and takes no --format";
    if (args->estimate.pool && args->separate) return "takes --pool or --no-pool";
    return !args->output && isatty(STDOUT_FILENO) ? "needs -o FILE" : NULL;
}

static int run_report(phylonn_context *ctx, arguments *args)
{
    const char *problem = misuse_of_report(args);
    if (problem) {
        say("report %s; as in: %s", problem, report_command.example);
        return EXIT_USAGE;
    }
    results out;
    inputs in = {0};
    figure_folder figures;
    phylonn_status status = results_open(ctx, args->output, "csv", 0, NULL, &out);
    out.needs_usable_tree = true;
    out.quiet = args->quiet;
    if (status == PHYLONN_OK) status = inputs_open(ctx, args, &in, &out);
    if (status == PHYLONN_OK) status = figure_folder_open(ctx, args, &figures);
    phylonn_compare_options options = options_of(args);
    if (status == PHYLONN_OK)
        status = phylonn_report(ctx, in.reader, &options, out.output, results_count_trees, &out,
                                figures.sink, &figures);
    inputs_close(&in);
    return results_close(&out, status);
}

const command compare_command = {
    .name = "compare",
    .summary = "Say which model fits best, and whether any fits",
    .takes_trees = true,
    .options = compare_command_options,
    .example = "phylonn compare whales.nwk --species 89",
    .shares_ranks = true,
    .keeps_journal = true,
    .has_fixed_seed = true,
    .run = run_compare,
};

const command report_command = {
    .name = "report",
    .summary = "Write one HTML page of estimates, model checks, figures and methods",
    .takes_trees = true,
    .options = report_command_options,
    .example = "phylonn report whales.nwk --species 89 -o whales.html",
    .shares_ranks = true,
    .keeps_journal = true,
    .has_fixed_seed = true,
    .run = run_report,
};
