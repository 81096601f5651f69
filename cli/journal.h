/* `--resume` for the commands that stream their results. */
#ifndef PHYLONN_CLI_JOURNAL_H
#define PHYLONN_CLI_JOURNAL_H

#include "cli.h"

/* Runs the command, with a journal beside its output under MPI or `--resume`. Returns the exit
 * status. */
int run_with_journal(phylonn_context *ctx, arguments *args);

#endif
