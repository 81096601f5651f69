/* Reads the command line. */
#ifndef PHYLONN_CLI_ARGUMENTS_H
#define PHYLONN_CLI_ARGUMENTS_H

#include "cli.h"

/* Fills `args` from the words of a command line, of which the first is the command's name. At
 * --help it prints the help, and reads no further. Release `args` whatever this returns. */
phylonn_status arguments_parse(const command *chosen, int argc, char **argv, arguments *args);
void arguments_release(arguments *args);

/* Returns the seed that was given, or else a fresh one, which it announces so that the run can be
 * repeated. */
uint64_t arguments_seed(const arguments *args);

#endif
