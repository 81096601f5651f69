/* Finds the extinct tips of a dated tree, for a pruning that drops them. */
#ifndef PHYLONN_TREE_EXTINCT_H
#define PHYLONN_TREE_EXTINCT_H

#include "tree/tree.h"

/* Sets `is_extinct[node]` at the tips that end before the present by more than `tolerance` of the
 * crown age, and appends a remark on them to `note`. The present is where the last tip ends. Tips
 * with `is_dropped` are ignored, and no tip is extinct in a tree that lacks a length. Fails with
 * PHYLONN_ERR_FORMAT if only one tip is living. */
phylonn_status mark_extinct_tips(phylonn_context *ctx, const phylonn_tree *tree, double tolerance,
                                 const bool *is_dropped, bool *is_extinct, text_buffer *note);

#endif
