/* Progress on standard error. */
#ifndef PHYLONN_CLI_PROGRESS_H
#define PHYLONN_CLI_PROGRESS_H

#include "cli.h"

/* Has `ctx` report its progress here, and stop when a signal asks for that. A terminal gets a bar,
 * and a file or pipe gets a line now and then. */
void progress_install(phylonn_context *ctx, bool quiet);

#endif
