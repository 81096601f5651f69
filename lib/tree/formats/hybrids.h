/* Extended Newick writes a network as a tree in which each hybrid stands once under each of its
 * parents, with a tag such as #H1 at the end of its label (Cardona et al. 2008). */
#ifndef PHYLONN_TREE_FORMATS_HYBRIDS_H
#define PHYLONN_TREE_FORMATS_HYBRIDS_H

#include "tree/tree.h"

/* Fails with PHYLONN_ERR_FORMAT if the tree is really a network. */
phylonn_status refuse_hybrids(phylonn_context *ctx, const phylonn_tree *tree);

#endif
