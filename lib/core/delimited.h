/* Reading CSV and its relatives. */
#ifndef PHYLONN_CORE_DELIMITED_H
#define PHYLONN_CORE_DELIMITED_H

#include "core/table.h"

/* Read a table of text. Its header is the line, and its separator the one, that give the most
 * columns for which `is_expected` holds, or else the first line of words above numbers; lines above
 * are titles. Names are put in lower case, with `_` for spaces, dots and hyphens. Blank and "NA"
 * cells are missing. R's row names become a first column, whose name is empty. */
phylonn_status delimited_read(phylonn_context *ctx, const char *path,
                              bool (*is_expected)(const char *name), phylonn_table **out);

#endif
