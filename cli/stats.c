/* The command `stats`, which computes the statistics of each tree. */
#include "commands.h"

static phylonn_status run_stats(session *s, arguments *args)
{
    RETURN_IF_FAILED(open_analysis(s, show_records));
    return phylonn_stats_stream(s->ctx, s->reader, &args->stats, results_write_trees, &s->out);
}

const command stats_command = {
    .name = "stats",
    .summary = "Compute 54 statistics of each tree's shape and timing",
    .takes_trees = true,
    .example = "phylonn stats trees.nwk --only gamma,colless,beta -o stats.csv",
    .run = run_stats,
};
