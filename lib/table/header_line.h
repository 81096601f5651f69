/* Finding the header of a user's table, which may lie below titles, and the table's separator. */
#ifndef PHYLONN_TABLE_HEADER_LINE_H
#define PHYLONN_TABLE_HEADER_LINE_H

#include "table/record_scanner.h"

/* What a column's name says of its values. */
typedef enum column_kind {
    COLUMN_UNKNOWN,
    COLUMN_OF_TEXT,
    COLUMN_OF_COUNTS,
    COLUMN_OF_REALS
} column_kind;

/* Returns the kind of the column with this name. */
typedef column_kind (*column_judge)(const char *name);

/* What is known of a kind of table before it is read. */
typedef struct table_style {
    column_judge kind_of;
    bool may_lack_numbers; /* All its values may be words. */
} table_style;

/* Moves the scanner to the start of the header, and sets its separator, which is 0 if there is no
 * header. The line and the separator are those that give the most names that `kind_of` knows. If it
 * knows none, the header is the first line of words above as many values. */
phylonn_status find_header(phylonn_context *ctx, record_scanner *scanner, table_style style);

/* Finds whether the rows have names, which R's write.table puts in a first column without a
 * heading. The scanner must have just read the header. A single heading does not show the
 * separator, so then this may change the scanner's to that of the rows. */
phylonn_status find_row_names(phylonn_context *ctx, record_scanner *scanner, column_judge kind_of,
                              bool *have_names);

#endif
