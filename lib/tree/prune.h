/* Cuts a tree down by the names of its tips, or to its living species. */
#ifndef PHYLONN_TREE_PRUNE_H
#define PHYLONN_TREE_PRUNE_H

#include "tree/tip_names.h"

/* What to cut from a tree. A zeroed struct cuts nothing. */
typedef struct pruning {
    name_list drop;  /* tips to remove */
    name_list clade; /* tips whose common ancestor becomes the crown */
    bool drops_extinct;
    double tolerance; /* a living tip may miss the present by this share of the crown age */
} pruning;

/* Frees the two lists, and leaves nothing to cut. */
void pruning_release(pruning *cuts);

/* Cuts a tree down in place. Fails with PHYLONN_ERR_FORMAT if a name belongs to no tip, or fewer
 * than two tips remain. */
phylonn_status pruning_apply(phylonn_context *ctx, const pruning *cuts, phylonn_tree *tree);

/* Sets `is_extinct[node]` at the tips that end before the present by more than `tolerance` of the
 * crown age, and appends a remark on them to `note`. The present is where the last tip ends. Tips
 * with `is_dropped` are ignored, and no tip is extinct in a tree that lacks a length. Fails with
 * PHYLONN_ERR_FORMAT if only one tip is living. */
phylonn_status mark_extinct_tips(phylonn_context *ctx, const phylonn_tree *tree, double tolerance,
                                 const bool *is_dropped, bool *is_extinct, text_buffer *note);

#endif
