/* Building tables. */
#ifndef PHYLONN_TABLE_TABLE_H
#define PHYLONN_TABLE_TABLE_H

#include "core/text.h"

typedef struct table_column {
    const char *name;
    phylonn_type type;
} table_column;

typedef union table_cell {
    int64_t integer; /* for text: an offset into the pool, or -1 */
    double real;
} table_cell;

struct phylonn_table {
    int64_t column_count, cell_count;
    table_column *columns;
    text_buffer names, pool;
    table_cell *cells; /* row after row */
    bool failed;
    /* Only in a table read from a file. */
    char *path;
    char *headings; /* `names` as the file spells them */
    int64_t *lines; /* where each row started */
    char separator;
};

/* The names are copied. */
phylonn_status table_create(phylonn_context *ctx, const table_column *columns, int64_t count,
                            phylonn_table **out);

/* Create `*table` if it is NULL; otherwise drop its rows and keep its memory. */
phylonn_status table_reuse(phylonn_context *ctx, const table_column *columns, int64_t count,
                           phylonn_table **table);

/* Fill the next cell, left to right and then down. Check table_status() once, at the end. */
void table_add_integer(phylonn_context *ctx, phylonn_table *table, int64_t value);
void table_add_real(phylonn_context *ctx, phylonn_table *table, double value);
void table_add_text(phylonn_context *ctx, phylonn_table *table, const char *value);
phylonn_status table_status(phylonn_context *ctx, const phylonn_table *table);

/* Hand a finished table to `*out`, or free it if `status` or its own is a failure. */
phylonn_status table_deliver(phylonn_context *ctx, phylonn_status status, phylonn_table *table,
                             phylonn_table **out);

/* A phylonn_table_sink that gathers every row into `all`, which it creates. */
typedef struct table_collector {
    phylonn_context *ctx;
    phylonn_table *all;
} table_collector;

phylonn_status table_collect(void *collector, const phylonn_table *rows);

/* Pass `rows` to a caller's sink, and leave a message if the sink refuses without one. */
phylonn_status table_emit(phylonn_context *ctx, phylonn_table_sink sink, void *user,
                          const phylonn_table *rows);

/* The same for a finished table, unless `status` or its own is a failure. It frees the table. */
phylonn_status table_send(phylonn_context *ctx, phylonn_status status, phylonn_table *rows,
                          phylonn_table_sink sink, void *user);

/* The same for a table without rows, so that the sink of an empty input learns the columns. */
phylonn_status table_emit_columns(phylonn_context *ctx, phylonn_table_sink sink, void *user,
                                  const table_column *columns, int64_t count);

#endif
