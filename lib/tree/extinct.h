/* Which tips of a dated tree are extinct, for a pruning that drops them. */
#ifndef PHYLONN_TREE_EXTINCT_H
#define PHYLONN_TREE_EXTINCT_H

#include "tree/tree.h"

/* Set `is_extinct`, by node, at the tips that end before the present by more than `tolerance` of
 * the crown age, and append a remark on them to `note`. The present is where the last tip ends.
 * Tips with `is_dropped` count for nothing. No tip is extinct in a tree that lacks a length.
 * PHYLONN_ERR_FORMAT if only one tip is living. */
phylonn_status mark_extinct_tips(phylonn_context *ctx, const phylonn_tree *tree, double tolerance,
                                 const bool *is_dropped, bool *is_extinct, text_buffer *note);

#endif
