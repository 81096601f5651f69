/* Reading CSV and its relatives. */
#ifndef PHYLONN_TABLE_DELIMITED_H
#define PHYLONN_TABLE_DELIMITED_H

#include "table/table.h"

/* What a column's name says of its values. */
typedef enum column_kind {
    COLUMN_UNKNOWN,
    COLUMN_OF_TEXT,
    COLUMN_OF_COUNTS,
    COLUMN_OF_REALS
} column_kind;
typedef column_kind (*column_judge)(const char *name);

/* Read a table of text. Its header is the line, and its separator the one, that give the most
 * columns that `kind_of` knows, or else the first line of words above numbers; lines above
 * are titles. Names are put in lower case, with `_` for spaces, dots and hyphens. Blank and "NA"
 * cells are missing. R's row names become a first column, whose name is empty. */
phylonn_status delimited_read(phylonn_context *ctx, const char *path, column_judge kind_of,
                              phylonn_table **out);

#endif
