/* `compare` and `report`, which share their options. */
#include "commands.h"

#include <unistd.h>

/* Returns the options, with the counts of species that open_inputs() has read. */
static const phylonn_compare_options *options_of(arguments *args)
{
    if (args->separate) args->compare.pool = -1;
    args->compare.species = args->estimate.species;
    args->compare.species_most = args->estimate.species_most;
    args->compare.species_table = args->estimate.species_table;
    return &args->compare;
}

static phylonn_status run_compare(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis(s, show_comparisons));
    return phylonn_compare_stream(s->ctx, s->reader, options_of(args), results_write_trees,
                                  &s->out);
}

/* Returns what is wrong with the arguments of `report`, or NULL. */
static const char *misuse_of_report(const arguments *args)
{
    if (args->format) return "writes HTML, and takes no --format";
    if (args->compare.pool && args->separate) return "takes --pool or --no-pool, but not both";
    return !args->output && isatty(STDOUT_FILENO) ? "needs -o FILE" : NULL;
}

static phylonn_status run_report(session *s, arguments *args)
{
    const char *problem = misuse_of_report(args);
    if (problem) return refuse_usage("report %s; as in: %s", problem, report_command.example);
    s->out.needs_usable_tree = true;
    RETURN_IF_FAILED(open_analysis(s, NULL));
    return phylonn_report(s->ctx, s->reader, options_of(args), s->out.output, results_count_trees,
                          &s->out, args->estimate.figures_sink, s);
}

const command compare_command = {
    .name = "compare",
    .summary = "Say which model fits best, and whether any fits",
    .takes_trees = true,
    .example = "phylonn compare whales.nwk --species 89",
    .has_fixed_seed = true,
    .run = run_compare,
};

const command report_command = {
    .name = "report",
    .summary = "Write one HTML page of estimates, model checks, figures and methods",
    .takes_trees = true,
    .example = "phylonn report whales.nwk --species 89 -o whales.html",
    .has_fixed_seed = true,
    .run = run_report,
};
