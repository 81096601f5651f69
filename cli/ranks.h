/* The command as one rank of an MPI job. The first rank alone prints and writes. */
#ifndef PHYLONN_CLI_RANKS_H
#define PHYLONN_CLI_RANKS_H

#include "cli.h"

/* Joins the job, if a launcher started several ranks. Returns false, with a message, if that fails.
 */
bool ranks_start(void);

bool ranks_are_several(void);
bool ranks_is_first(void);

/* Sets the ranks up to share this command, with one seed. */
phylonn_status ranks_share(phylonn_context *ctx, arguments *args);

/* Leaves the job, and returns the exit status. */
int ranks_finish(int code);

#endif
