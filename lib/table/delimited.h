/* Reading CSV and its relatives. */
#ifndef PHYLONN_TABLE_DELIMITED_H
#define PHYLONN_TABLE_DELIMITED_H

#include "table/header_line.h"
#include "table/table.h"

/* Reads a file as a table whose columns all hold text. table/header_line.h says how its header and
 * separator are found, and the lines above the header are skipped. Column names are put in small
 * letters, with `_` for spaces, dots and hyphens. Blank and "NA" cells are missing. R's row names
 * become a first column, whose name is empty. */
phylonn_status delimited_read(phylonn_context *ctx, const char *path, table_style style,
                              phylonn_table **out);

#endif
