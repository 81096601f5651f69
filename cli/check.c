/* The command `check`, which says whether each tree can be analysed. */
#include "commands.h"
#include "inputs.h"
#include "journal.h"

#include <string.h>

static int run_check(phylonn_context *ctx, arguments *args)
{
    results out;
    phylonn_reader *reader = NULL;
    phylonn_status status =
        results_open_shard(ctx, args, args->output, args->format, 0, show_columns, &out);
    out.quiet = args->quiet;
    /* Rows are printed as they come, so the widest must be foreseen. */
    const int widths[] = {0, 6, 6, 9, 12, 8};
    memcpy(out.state.widths, widths, sizeof widths);
    for (int64_t i = 0; i < args->file_count; i++)
        if ((int)strlen(args->files[i]) > out.state.widths[0])
            out.state.widths[0] = (int)strlen(args->files[i]);
    if (status == PHYLONN_OK) status = open_trees(ctx, args, &reader);
    if (status == PHYLONN_OK)
        status = phylonn_check_stream(ctx, reader, &args->check, results_write_trees, &out);
    phylonn_reader_free(reader);
    return results_close(&out, status);
}

const command check_command = {
    .name = "check",
    .summary = "Say whether each tree can be analysed, and what was repaired",
    .takes_trees = true,
    .options = check_command_options,
    .example = "phylonn check posterior.trees",
    .shares_ranks = true,
    .keeps_journal = true,
    .run = run_check,
};
