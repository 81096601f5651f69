/* Where a command's rows go, in the format asked for, and the count of what was refused. */
#ifndef PHYLONN_CLI_RESULTS_H
#define PHYLONN_CLI_RESULTS_H

#include "readable.h"

/* One of a command's outputs, and the counts from which its exit status follows. */
typedef struct results {
    phylonn_context *ctx;
    const char *path;
    phylonn_output *output;
    phylonn_format format; /* It is 0 for a readable table. */
    view_function show;
    view state;
    bool quiet;
    int64_t trees, refused_trees, refused_files;
    int64_t usable_trees;
    bool needs_usable_tree; /* An earlier file is replaced only if some tree was usable. */
    bool hides_rows;        /* It writes trees, so only messages tell of those refused. */
    const char *failure;    /* If not NULL, it is said in place of the context's message. */
} results;

/* Opens a file for writing, or standard output if `path` is NULL or "-". The caller frees it. */
phylonn_status open_destination(phylonn_context *ctx, const char *path, phylonn_output **out);

/* Opens the results. If `format` is NULL, the ending of `path` decides it, or else `fallback`.
 * Close the results even if this fails. */
phylonn_status results_open(phylonn_context *ctx, const char *path, const char *format,
                            phylonn_format fallback, view_function show, results *out);

/* Under --shard, marks what an output will get, so that `merge` can check it. */
phylonn_status mark_if_shard(phylonn_context *ctx, const arguments *args, phylonn_output *output);

/* Opens the results of a command that has --shard. A shard's table is marked, and is tsv by
 * default, since readable tables cannot be merged. */
phylonn_status results_open_shard(phylonn_context *ctx, const arguments *args, const char *path,
                                  const char *format, phylonn_format fallback, view_function show,
                                  results *out);

/* Writes rows to the results at `user`. This and the next two are phylonn_table_sink functions. */
phylonn_status results_write(void *user, const phylonn_table *rows);

/* Writes rows about trees, and counts them as results_count_trees() does. */
phylonn_status results_write_trees(void *user, const phylonn_table *rows);

/* Counts the trees that rows are about, and announces those that were refused. */
phylonn_status results_count_trees(void *user, const phylonn_table *rows);

/* Returns true, with a message, if both of a command's tables would go to standard output. */
bool results_share_output(const arguments *args);

/* Returns the format that a path's ending names, or `fallback` if there is no path or no such
 * format. */
phylonn_format format_of_ending(const char *path, phylonn_format fallback);

/* Returns whether a path has this extension, in capitals or not, and with or without `.gz`. */
bool has_extension(const char *path, const char *extension);

/* Closes the second of two tables, which is all 0 if it was never opened. Returns the status to
 * close the first with. */
phylonn_status results_close_second(results *second, const results *first, phylonn_status status);

/* Commits `network` to `file`, and writes what it records. */
phylonn_status results_save_network(results *out, const arguments *args,
                                    const phylonn_estimator *network, phylonn_output *file);
phylonn_status results_save_sequence_network(results *out, const arguments *args,
                                             const phylonn_sequence_network *network,
                                             phylonn_output *file);

/* Closes the results, commits them if `status` is PHYLONN_OK, and returns the exit status. */
int results_close(results *out, phylonn_status status);

#endif
