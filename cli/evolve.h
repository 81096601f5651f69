/* The options of simulated alignments, which `evolve` and `train-sequences` share. */
#ifndef PHYLONN_CLI_EVOLVE_H
#define PHYLONN_CLI_EVOLVE_H

#include "cli.h"

extern const option_entry evolve_options[];

/* Read --taxa and --sites into `args->evolve`, or say what is wrong with them. */
bool read_alignment_sizes(arguments *args);

#endif
