/* Where a command's rows go, in the format asked for, and the count of what was refused. */
#ifndef PHYLONN_CLI_RESULTS_H
#define PHYLONN_CLI_RESULTS_H

#include "readable.h"

/* One of a command's outputs, and the counts from which its exit status follows. It starts with
 * only `ctx` and `args` set. */
typedef struct results {
    phylonn_context *ctx;
    const arguments *args;
    const char *path;
    phylonn_output *output;
    phylonn_format format; /* It is 0 for a readable table. */
    view_function show;
    view state;
    int64_t trees, refused_trees, refused_files, usable_trees;
    bool needs_usable_tree; /* An earlier file is replaced only if some tree was usable. */
    bool hides_rows;        /* It writes trees, so only messages tell of those refused. */
    bool is_withheld;       /* It is not to be committed. */
} results;

/* Opens an output at `path`, which is standard output if that is NULL or "-". If `format` is NULL,
 * the ending of `path` decides it, or else `fallback`. A shard's table is marked so that `merge`
 * can check it, and is tsv by default, since readable tables cannot be merged. */
phylonn_status results_open(results *out, const char *path, const char *format,
                            phylonn_format fallback, view_function show);

/* Opens an output for trees or other data in the same way. A shard's is marked too. */
phylonn_status results_open_data(results *out, const char *path);

/* Writes rows to the results at `user`. This and the next two are phylonn_table_sink functions. */
phylonn_status results_write(void *user, const phylonn_table *rows);

/* Writes rows about trees, and counts them as results_count_trees() does. */
phylonn_status results_write_trees(void *user, const phylonn_table *rows);

/* Counts the trees that rows are about, and announces those that were refused. */
phylonn_status results_count_trees(void *user, const phylonn_table *rows);

/* Returns the format that a path's ending names, or `fallback` if there is no path or no such
 * format. */
phylonn_format format_of_ending(const char *path, phylonn_format fallback);

/* Returns whether a path has this extension, in capitals or not, and with or without `.gz`. */
bool has_extension(const char *path, const char *extension);

/* Closes an output, if it is open, and commits it if `status` is PHYLONN_OK. Returns the status to
 * go on with. */
phylonn_status results_finish(results *out, phylonn_status status);

/* Closes a command's two outputs, which need not have been opened, and commits them if `status` is
 * PHYLONN_OK. Returns the exit status. */
int results_close(results *out, results *second, phylonn_status status);

#endif
