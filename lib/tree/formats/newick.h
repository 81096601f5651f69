/* Reads and writes one tree as Newick text. */
#ifndef PHYLONN_TREE_FORMATS_NEWICK_H
#define PHYLONN_TREE_FORMATS_NEWICK_H

#include "tree/formats/token.h"
#include "tree/tree.h"

/* Parses `text`, which holds one tree without its semicolon and starts at `place` in `file`.
 * `clock_rate` is what clock_rate_find() returned for it. */
phylonn_status newick_parse(phylonn_context *ctx, const char *text, const char *file,
                            text_place place, double clock_rate, phylonn_tree *tree);

/* The flags of a style, which may be combined. */
enum {
    NEWICK_EXACT = 1,  /* Lengths read back unchanged; otherwise they keep NUMBER_DIGITS digits. */
    NEWICK_COLUMNS = 2 /* A node's columns are written as an annotation before its length. */
};

/* Appends the tree to `out` as one line. `style` is 0, or some of those flags. */
phylonn_status newick_format(phylonn_context *ctx, const phylonn_tree *tree, int style,
                             text_buffer *out);

#endif
