/* `--resume` for the commands that stream their results. */
#ifndef PHYLONN_CLI_JOURNAL_H
#define PHYLONN_CLI_JOURNAL_H

#include "cli.h"

/* Runs the command, with a journal beside its output under MPI or `--resume`. */
int run_with_journal(phylonn_context *ctx, const command *chosen, arguments *args);

#endif
