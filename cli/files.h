/* The files that a command line names. */
#ifndef PHYLONN_CLI_FILES_H
#define PHYLONN_CLI_FILES_H

#include "cli.h"

/* The inputs, of which those that were not named are NULL. */
int64_t input_count(const arguments *args);
const char *input_path(const command *chosen, const arguments *args, int64_t index);

/* Gives -1 if they are all there and none would overwrite another; otherwise the exit status. */
int check_files(const command *chosen, const arguments *args);

/* Refuse before the work what the library would refuse after it: results in place of data. */
phylonn_status check_replaced_files(phylonn_context *ctx, const command *chosen,
                                    const arguments *args);

/* Whether any of its results would go to standard output. */
bool prints_results(const command *chosen, const arguments *args);

/* Whether an output, which may be NULL, is a file that another can be kept beside. */
bool is_plain_file(const char *path);

#endif
