/* What the cells of a user's table mean, however they were typed. */
#ifndef PHYLONN_TABLE_CELL_H
#define PHYLONN_TABLE_CELL_H

#include "table/table.h"

/* Returns a letter of a column's name in the form in which names are compared: small, and with `_`
 * for a space, a dot or a hyphen. */
static inline char heading_letter(char c)
{
    return (char)(c == ' ' || c == '.' || c == '-' ? '_' : lower_case(c));
}

/* Returns whether `text` is digits and nothing else. */
bool is_whole_number(const char *text);

/* Returns a column's name as the file spelled it. */
static inline const char *table_heading(const phylonn_table *table, int64_t column)
{
    const char *name = table->columns[column].name;
    return table->headings ? table->headings + (name - table->names.data) : name;
}

/* Finds the column called `name`, as heading_letter() compares names, or sets `*out` to -1. Fails
 * if there are two. */
phylonn_status table_column_named(phylonn_context *ctx, const phylonn_table *table,
                                  const char *name, int64_t *out);

/* Reads a cell of any type as a number, which is NaN if the cell is missing. */
phylonn_status table_number(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                            int64_t column, double *out);

/* Reads a cell of any type as a whole number from 1, which is 0 if the cell is missing. Its
 * thousands may be marked. */
phylonn_status table_count(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                           int64_t column, int64_t *out);

/* Puts the file and the line of `row` before the context's message, and returns
 * PHYLONN_ERR_FORMAT. */
phylonn_status table_blame_row(phylonn_context *ctx, const phylonn_table *table, int64_t row);

/* Returns what a message should call the table: its file, if it has one. */
static inline const char *table_origin(const phylonn_table *table)
{
    return table->path ? table->path : "the table";
}

#endif
