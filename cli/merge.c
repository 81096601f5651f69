/* The command `merge`, which joins the outputs of shards. */
#include "commands.h"
#include "messages.h"
#include "results.h"

static bool are_unlike(const char *first, const char *second)
{
    const phylonn_format a = format_of_ending(first, 0), b = format_of_ending(second, 0);
    return a && b && a != b;
}

static int run_merge(phylonn_context *ctx, arguments *args)
{
    phylonn_output *output = NULL;
    if (args->format ||
        (args->file_count && args->output && are_unlike(args->files[0], args->output))) {
        say("merge keeps the format of its shards");
        return EXIT_USAGE;
    }
    phylonn_status status = open_destination(ctx, args->output, &output);
    if (status == PHYLONN_OK) status = phylonn_merge(ctx, args->files, args->file_count, output);
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, output);
    phylonn_output_free(output);
    return exit_status_for(ctx, status);
}

const command merge_command = {
    .name = "merge",
    .summary = "Join the trees or tables that the shards of a job wrote",
    .operands = " SHARD...",
    .options = merge_command_options,
    .example = "phylonn merge part-1.csv part-2.csv -o all.csv",
    .writes_data = true,
    .run = run_merge,
};
