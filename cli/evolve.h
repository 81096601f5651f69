/* The command `evolve`, and what `train-sequences` shares with it. */
#ifndef PHYLONN_CLI_EVOLVE_H
#define PHYLONN_CLI_EVOLVE_H

#include "cli.h"

/* Reads --taxa and --sites into `args->evolve`. Returns false, with a message, if either is wrong.
 */
bool read_alignment_sizes(arguments *args);

#endif
