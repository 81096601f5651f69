/* The command `check`, which says whether each tree can be analysed. */
#include "commands.h"

#include <string.h>

static phylonn_status run_check(session *s, arguments *args)
{
    const phylonn_status status = open_analysis(s, show_columns);
    if (status != PHYLONN_OK) return status;
    /* Rows are printed as they come, so the widest must be foreseen. */
    int widths[] = {0, 6, 6, 9, 12, 8};
    for (int64_t i = 0; i < args->file_count; i++)
        if ((int)strlen(args->files[i]) > widths[0]) widths[0] = (int)strlen(args->files[i]);
    memcpy(s->out.state.widths, widths, sizeof widths);
    return phylonn_check_stream(s->ctx, s->reader, &args->check, results_write_trees, &s->out);
}

const command check_command = {
    .name = "check",
    .summary = "Say whether each tree can be analysed, and what had to be repaired",
    .description = "This command says whether your trees are fit for estimating rates. It gives a "
                   "row for each tree, with its number of tips, its crown age and a status. A note "
                   "explains any small flaw that an analysis would repair, or why the tree cannot "
                   "be used. Your files are not changed.",
    .takes_trees = true,
    .purpose = "Check every tree in a file.",
    .example = "phylonn check posterior.trees",
    .second_purpose = "Check a tree without its fossil tips.",
    .second_example = "phylonn check fossils.nex --drop-extinct",
    .run = run_check,
};
