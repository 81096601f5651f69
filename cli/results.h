/* Where a command's rows go, in the format asked for, and the count of what was refused. */
#ifndef PHYLONN_CLI_RESULTS_H
#define PHYLONN_CLI_RESULTS_H

#include "readable.h"

typedef struct results {
    phylonn_context *ctx;
    const char *path;
    phylonn_output *output;
    phylonn_format format; /* 0 for a readable table */
    view_function show;
    view state;
    bool quiet;
    int64_t trees, refused_trees, refused_files;
    int64_t usable_trees;
    bool needs_usable_tree; /* to replace an earlier file */
    bool hides_rows;        /* it writes trees, so only messages tell of those refused */
    const char *failure;    /* if not NULL, said in place of the context's message */
} results;

/* `path` is NULL for standard output. Free the output whatever happens next. */
phylonn_status open_destination(phylonn_context *ctx, const char *path, phylonn_output **out);

/* `format` may be NULL: then the ending of `path` decides, or else `fallback`. Close the results
 * whatever this returns. */
phylonn_status results_open(phylonn_context *ctx, const char *path, const char *format,
                            phylonn_format fallback, view_function show, results *out);

/* With --shard, mark what an output will get, so that `merge` can check it. */
phylonn_status mark_if_shard(phylonn_context *ctx, const arguments *args, phylonn_output *output);

/* results_open(), for a command that has --shard. A shard's table is marked, and is tsv by default,
 * since readable tables cannot be merged. */
phylonn_status results_open_shard(phylonn_context *ctx, const arguments *args, const char *path,
                                  const char *format, phylonn_format fallback, view_function show,
                                  results *out);

/* A phylonn_table_sink. */
phylonn_status results_write(void *user, const phylonn_table *rows);

/* The same, for rows about trees: it also counts and announces those refused. */
phylonn_status results_write_trees(void *user, const phylonn_table *rows);

/* That alone. */
phylonn_status results_count_trees(void *user, const phylonn_table *rows);

/* Says so if both of a command's tables would go to standard output. */
bool results_share_output(const arguments *args);

/* `fallback` if `path` is NULL, or its ending names no format. */
phylonn_format format_of_ending(const char *path, phylonn_format fallback);

/* In any letter case, and before a `.gz`. */
bool has_extension(const char *path, const char *extension);

/* For the second of two tables, which may be {0}. Gives the status that the first is closed with.
 */
phylonn_status results_close_second(results *second, const results *first, phylonn_status status);

/* Commit `network` to `file`, and write what it records. */
phylonn_status results_save_network(results *out, const arguments *args,
                                    const phylonn_estimator *network, phylonn_output *file);
phylonn_status results_save_sequence_network(results *out, const arguments *args,
                                             const phylonn_sequence_network *network,
                                             phylonn_output *file);

/* Commit if `status` is PHYLONN_OK, and give the exit status. */
int results_close(results *out, phylonn_status status);

#endif
