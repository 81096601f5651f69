/* The result table: how it is stored, built and handed to the caller. */
#ifndef PHYLONN_TABLE_TABLE_H
#define PHYLONN_TABLE_TABLE_H

#include "core/text.h"

typedef struct table_column {
    const char *name;
    phylonn_type type;
} table_column;

/* A cell, whose type is that of its column. */
typedef union table_cell {
    int64_t integer; /* for text, its offset in the table's pool, or -1 if it is missing */
    double real;
} table_cell;

struct phylonn_table {
    int64_t column_count, cell_count;
    table_column *columns;
    text_buffer names, pool; /* the columns' names and the cells' texts, each ended by a NUL */
    table_cell *cells;       /* row after row */
    bool failed;
    /* The rest are set only in a table that was read from a file. */
    char *path;
    char *headings; /* `names` as the file spells them */
    int64_t *lines; /* where each row started */
    char separator;
};

/* Creates a table without rows. The names of the columns are copied. */
phylonn_status table_create(phylonn_context *ctx, const table_column *columns, int64_t count,
                            phylonn_table **out);

/* Creates `*table` if it is NULL. Otherwise it drops the rows, and retains their memory. */
phylonn_status table_reuse(phylonn_context *ctx, const table_column *columns, int64_t count,
                           phylonn_table **table);

/* These three fill the next cell, from left to right and then down. A missing value is
 * PHYLONN_MISSING_INTEGER, NaN or NULL. Their errors are sticky. */
void table_add_integer(phylonn_context *ctx, phylonn_table *table, int64_t value);
void table_add_real(phylonn_context *ctx, phylonn_table *table, double value);
void table_add_text(phylonn_context *ctx, phylonn_table *table, const char *value);

/* Fails if any cell could not be added. */
phylonn_status table_status(phylonn_context *ctx, const phylonn_table *table);

/* Hands a finished table to `*out`. If `status` or the table's own status is a failure, it frees
 * the table and returns that failure. */
phylonn_status table_deliver(phylonn_context *ctx, phylonn_status status, phylonn_table *table,
                             phylonn_table **out);

/* The state of table_collect(). `all` is NULL until the first rows come, and the owner frees it. */
typedef struct table_collector {
    phylonn_context *ctx;
    phylonn_table *all;
} table_collector;

/* Appends `rows` to a table_collector's table. It is a phylonn_table_sink. */
phylonn_status table_collect(void *collector, const phylonn_table *rows);

/* Passes `rows` to a caller's sink, and leaves a message if the sink fails without one. */
phylonn_status table_emit(phylonn_context *ctx, phylonn_table_sink sink, void *user,
                          const phylonn_table *rows);

/* Passes a finished table to a sink, unless `status` or the table's own status is a failure. It
 * frees the table either way. */
phylonn_status table_send(phylonn_context *ctx, phylonn_status status, phylonn_table *rows,
                          phylonn_table_sink sink, void *user);

/* Passes a table without rows to a sink, so that the sink learns the columns of an empty result. */
phylonn_status table_emit_columns(phylonn_context *ctx, phylonn_table_sink sink, void *user,
                                  const table_column *columns, int64_t count);

struct json_t;

/* Lists a file's metadata (core/metadata.h) in the columns `property` and `value`. The entry named
 * `omitted` is left out, unless that is NULL. */
phylonn_status metadata_table(phylonn_context *ctx, struct json_t *metadata, const char *omitted,
                              phylonn_table **out);

#endif
