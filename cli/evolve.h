/* The command `evolve`, and what `train-sequences` shares with it. */
#ifndef PHYLONN_CLI_EVOLVE_H
#define PHYLONN_CLI_EVOLVE_H

#include "cli.h"

/* Reads --taxa and --sites into `args->evolve`. */
phylonn_status read_alignment_sizes(arguments *args);

#endif
