/* A trace is a table with a row for each step of a chain, as RevBayes writes it. A row may hold
 * several trees, such as one in substitutions and one in time, and only one of them may be used. */
#ifndef PHYLONN_TREE_FORMATS_TRACE_H
#define PHYLONN_TREE_FORMATS_TRACE_H

#include "core/text.h"

/* What is known of the trace's layout so far. Zero it before the first line, and release
 * its `header` after the last. */
typedef struct tree_trace {
    text_buffer header; /* the last line that could be one */
    int64_t header_cells;
    char separator;
    int64_t chosen;        /* the column to read, from 1; 0 until the first row under this header */
    bool has_single_trees; /* a row under this header held one tree */
} tree_trace;

/* Examines one line, which is ended by a NUL. `wanted` is the name or number of a column, or NULL.
 * If the line is a row and a column is wanted, `*start` and `*end` bound the tree in it, and are
 * equal if it has none. Otherwise `*start` is NULL, and the line is read as any other. Fails with
 * PHYLONN_ERR_FORMAT if a row has several trees and none is wanted, or lacks the wanted column. */
phylonn_status trace_read_line(phylonn_context *ctx, tree_trace *trace, const char *wanted,
                               const char *line, const char **start, const char **end);

#endif
