/* The files that a command line names. */
#ifndef PHYLONN_CLI_FILES_H
#define PHYLONN_CLI_FILES_H

#include "cli.h"

/* Return the number of possible inputs, and the path of each, which is NULL if it was not named. */
int64_t input_count(const arguments *args);
const char *input_path(const arguments *args, int64_t index);

/* Checks that the files are named as the command needs, and that none would overwrite another. */
phylonn_status check_files(const arguments *args);

/* Fails if results would replace a file of data. The library refuses that too, but only after the
 * work is done. */
phylonn_status check_replaced_files(phylonn_context *ctx, const arguments *args);

/* Says whether any of the command's results would go to standard output. */
bool prints_results(const arguments *args);

/* Says whether an output, which may be NULL, is a file that another can be kept beside. */
bool is_plain_file(const char *path);

#endif
