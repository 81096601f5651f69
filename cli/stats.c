/* The command `stats`, which computes the statistics of each tree. */
#include "commands.h"
#include "inputs.h"
#include "journal.h"

static int run_stats(phylonn_context *ctx, arguments *args)
{
    results out;
    phylonn_reader *reader = NULL;
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_records, &out);
    out.quiet = args->quiet;
    if (status == PHYLONN_OK) status = open_trees(ctx, args, &reader);
    if (status == PHYLONN_OK)
        status = phylonn_stats_stream(ctx, reader, &args->stats, results_write_trees, &out);
    phylonn_reader_free(reader);
    return results_close(&out, status);
}

const command stats_command = {
    .name = "stats",
    .summary = "Compute 54 statistics of each tree's shape and timing",
    .takes_trees = true,
    .options = stats_command_options,
    .example = "phylonn stats trees.nwk --only gamma,colless,beta -o stats.csv",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_stats,
};
