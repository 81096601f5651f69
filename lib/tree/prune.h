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

/* Fills the two lists as name_list_parse() does; either text may be NULL. Release `cuts` whatever
 * this returns. */
phylonn_status pruning_parse(phylonn_context *ctx, const char *drop, const char *clade,
                             pruning *cuts);
void pruning_release(pruning *cuts);

/* Returns whether there is anything to cut. */
static inline bool pruning_cuts(const pruning *cuts)
{
    return cuts->drop.count || cuts->clade.count || cuts->drops_extinct;
}

/* Fills `out`, which may be `tree`, with what is left of the tree. Fails with PHYLONN_ERR_FORMAT if
 * a name belongs to no tip, or fewer than two tips remain. */
phylonn_status pruning_apply(phylonn_context *ctx, const pruning *cuts, const phylonn_tree *tree,
                             phylonn_tree *out);

#endif
