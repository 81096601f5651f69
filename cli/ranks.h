/* The command as one rank of an MPI job. The first rank alone prints and writes. */
#ifndef PHYLONN_CLI_RANKS_H
#define PHYLONN_CLI_RANKS_H

#include "cli.h"

/* Join the job, if a launcher started several ranks. False, with a message, if that fails. */
bool ranks_start(void);

bool ranks_are_several(void);
bool ranks_is_first(void);

/* Have the ranks share this command, with one seed. Gives -1, or else the exit status. */
int ranks_share(phylonn_context *ctx, const command *chosen, arguments *args);

/* Leave the job, and give the exit status. */
int ranks_finish(int code);

#endif
