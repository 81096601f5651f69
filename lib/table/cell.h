/* What the cells of a user's table mean, however they were typed. */
#ifndef PHYLONN_TABLE_CELL_H
#define PHYLONN_TABLE_CELL_H

#include "table/table.h"

/* A letter of a column's name, as names are compared. */
static inline char heading_letter(char c)
{
    return (char)(c == ' ' || c == '.' || c == '-' ? '_' : lower_case(c));
}

/* Whether `text` is digits and nothing else. */
bool is_whole_number(const char *text);

/* A column's name as it was written. */
static inline const char *table_heading(const phylonn_table *table, int64_t column)
{
    const char *name = table->columns[column].name;
    return table->headings ? table->headings + (name - table->names.data) : name;
}

/* The column called `name` in any letter case, or -1. Two of that name are an error. */
phylonn_status table_column_named(phylonn_context *ctx, const phylonn_table *table,
                                  const char *name, int64_t *out);

/* A cell of any type as a number; NaN if it is missing. */
phylonn_status table_number(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                            int64_t column, double *out);

/* A cell of any type as a whole number from 1, thousands marked or not; 0 if it is missing. */
phylonn_status table_count(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                           int64_t column, int64_t *out);

/* Put the file and line of `row` before the message, and give PHYLONN_ERR_FORMAT. */
phylonn_status table_blame_row(phylonn_context *ctx, const phylonn_table *table, int64_t row);

static inline const char *table_origin(const phylonn_table *table)
{
    return table->path ? table->path : "the table";
}

#endif
