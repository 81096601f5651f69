/* The command `stats`, which computes the statistics of each tree. */
#include "commands.h"

static phylonn_status run_stats(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis(s, show_records));
    return phylonn_stats_stream(s->ctx, s->reader, &args->stats, results_write_trees, &s->out);
}

const command stats_command = {
    .name = "stats",
    .summary = "Compute 54 summary statistics of each tree, such as gamma and Colless",
    .description = "This command computes 54 statistics of the shape and the branching times of "
                   "each dated tree. It gives a row for each tree. The statistics have the same "
                   "names as in the R package treestats.",
    .takes_trees = true,
    .purpose = "Write three of the statistics to a table.",
    .example = "phylonn stats trees.nwk --only gamma,colless,beta -o stats.csv",
    .second_purpose = "Show all the statistics of a tree.",
    .second_example = "phylonn stats whales.nwk",
    .run = run_stats,
};
