/* One tree to and from Newick text. */
#ifndef PHYLONN_TREE_FORMATS_NEWICK_H
#define PHYLONN_TREE_FORMATS_NEWICK_H

#include "tree/formats/token.h"
#include "tree/tree.h"

/* Parse `text`, which holds one tree without its semicolon and starts at `place` in `file`.
 * `clock_rate` is from clock_rate_find(). */
phylonn_status newick_parse(phylonn_context *ctx, const char *text, const char *file,
                            text_place place, double clock_rate, phylonn_tree *tree);

/* Append one line. Unless `exact`, lengths keep NUMBER_DIGITS digits. */
phylonn_status newick_format(phylonn_context *ctx, const phylonn_tree *tree, bool exact,
                             text_buffer *out);

#endif
