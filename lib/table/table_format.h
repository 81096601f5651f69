/* Tables as CSV, TSV and JSON. */
#ifndef PHYLONN_TABLE_TABLE_FORMAT_H
#define PHYLONN_TABLE_TABLE_FORMAT_H

#include "core/text.h"

/* A spreadsheet runs a cell that starts with one of these as a formula. */
#define FORMULA_SIGNS "=+-@"

/* Appends what comes before the rows: the line of column names, or JSON's opening bracket. */
void table_format_header(phylonn_context *ctx, text_buffer *out, const phylonn_table *table,
                         phylonn_format format);

/* Appends one row. `first` says that no row precedes it in the output. */
void table_format_row(phylonn_context *ctx, text_buffer *out, const phylonn_table *table,
                      int64_t row, bool first, phylonn_format format);

/* Returns what comes after the last row. */
const char *table_format_ending(phylonn_format format);

#endif
