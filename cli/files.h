/* The files that a command line names. */
#ifndef PHYLONN_CLI_FILES_H
#define PHYLONN_CLI_FILES_H

#include "cli.h"

#include <stdio.h>

/* Gives -1 if they are all there and none would overwrite another; otherwise the exit status. */
int check_files(const command *chosen, arguments *args);

/* Whether an output, which may be NULL, is a file that another can be kept beside. */
bool is_plain_file(const char *path);

/* Write enough about each input to tell when it has changed, and set `reads_pipe`. */
void describe_inputs(const command *chosen, arguments *args, FILE *job);

#endif
