/* Recognising the row names that R's write.table puts in a first column without a heading. */
#ifndef PHYLONN_TABLE_ROW_NAMES_H
#define PHYLONN_TABLE_ROW_NAMES_H

#include "table/header_line.h"

/* Finds whether the rows have names. The scanner must have just read the header. A single heading
 * does not show the separator, so then this may change the scanner's to that of the rows. */
phylonn_status find_row_names(phylonn_context *ctx, record_scanner *scanner, column_judge kind_of,
                              bool *have_names);

#endif
