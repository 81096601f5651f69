/* The command `merge`, which joins the outputs of shards. */
#include "commands.h"

static bool are_unlike(const char *first, const char *second)
{
    const phylonn_format a = format_of_ending(first, 0), b = format_of_ending(second, 0);
    return a && b && a != b;
}

static phylonn_status run_merge(session *s, arguments *args)
{
    if (args->format || (args->file_count && are_unlike(args->files[0], args->output)))
        return refuse_usage("merge keeps the format of its shards, so leave out --format and give "
                            "the output the same extension as theirs");
    RETURN_IF_FAILED(results_open_data(&s->out, args->output));
    return phylonn_merge(s->ctx, args->files, args->file_count, s->out.output);
}

const command merge_command = {
    .name = "merge",
    .summary = "Join the outputs of a job that was divided with --shard",
    .description = "This command joins the outputs of a job that you divided into parts with "
                   "--shard. It needs the file of every part, in any order. It gives the same "
                   "trees or table as one undivided run with the same seed would. It refuses a "
                   "part that is missing, repeated, cut short or from another job.",
    .operands = " SHARD...",
    .purpose = "Join the tables that --shard 1/2 and --shard 2/2 wrote.",
    .example = "phylonn merge part-1.csv part-2.csv -o all.csv",
    .writes_data = true,
    .run = run_merge,
};
