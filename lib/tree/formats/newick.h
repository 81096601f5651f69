/* Reads and writes one tree as Newick text. */
#ifndef PHYLONN_TREE_FORMATS_NEWICK_H
#define PHYLONN_TREE_FORMATS_NEWICK_H

#include "tree/formats/token.h"
#include "tree/tree.h"

/* Parses `text`, which holds one tree without its semicolon and starts at `place` in `file`.
 * `clock_rate` is what clock_rate_find() returned for it. */
phylonn_status newick_parse(phylonn_context *ctx, const char *text, const char *file,
                            text_place place, double clock_rate, phylonn_tree *tree);

/* Appends the tree to `out` as one line, without its columns. Lengths read back unchanged if
 * `exact`, and otherwise keep NUMBER_DIGITS digits. */
phylonn_status newick_format(phylonn_context *ctx, const phylonn_tree *tree, bool exact,
                             text_buffer *out);

/* Does the same, and writes each node's columns as an annotation before its length. */
phylonn_status newick_format_with_columns(phylonn_context *ctx, const phylonn_tree *tree,
                                          bool exact, text_buffer *out);

#endif
