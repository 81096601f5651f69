/* Progress on standard error, and stopping on a signal. */
#ifndef PHYLONN_CLI_PROGRESS_H
#define PHYLONN_CLI_PROGRESS_H

#include "cli.h"

/* Catch Ctrl-C, and have `ctx` report here. A terminal gets a bar, and a file or pipe gets a line
 * now and then. */
void progress_install(phylonn_context *ctx, bool quiet);

/* Before anything else is written to the terminal. */
void progress_clear(void);

/* The signal that asked for a stop, or 0. */
int progress_signal(void);

#endif
