/* Moving a tree's root. Each call fills `out`, which is not `tree`, passes through nodes with one
 * child, and drops the root edge. A support stays with its split; the name of a clade that the new
 * root breaks up is dropped. */
#ifndef PHYLONN_TREE_ROOTING_H
#define PHYLONN_TREE_ROOTING_H

#include "tree/tip_names.h"

phylonn_status root_as_given(phylonn_context *ctx, const phylonn_tree *tree, phylonn_tree *out);

/* The new root has two children, and one of them gets all the length of the branch between them.
 * These need two tips or more. */
phylonn_status root_beside(phylonn_context *ctx, const phylonn_tree *tree, int64_t node,
                           phylonn_tree *out);

/* On the branch that holds the middle of the longest path. Negative lengths count as zero. */
phylonn_status root_near_midpoint(phylonn_context *ctx, const phylonn_tree *tree,
                                  phylonn_tree *out);

/* PHYLONN_ERR_FORMAT unless a branch parts those tips from the rest, or would if a polytomy were
 * resolved. */
phylonn_status root_on_outgroup(phylonn_context *ctx, const phylonn_tree *tree,
                                const name_list *outgroup, phylonn_tree *out);

#endif
