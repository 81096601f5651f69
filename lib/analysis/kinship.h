/* Whether trees with the same tip names are a sample of one clade's trees. */
#ifndef PHYLONN_ANALYSIS_KINSHIP_H
#define PHYLONN_ANALYSIS_KINSHIP_H

#include "tree/tree.h"

/* Returns whether the tips have the names of species. Names such as t1, 12_species or taxon_B are
 * placeholders, which any two clades may share. */
bool has_species_names(const phylonn_tree *tree);

/* Finds whether trees are a sample of one clade's. Such trees have like crown ages. With
 * placeholders for names, they must also share clearly more of their subclades than unrelated trees
 * would. With the names of species, they fail only if they clearly share no more. There must be
 * at least two trees, all with the same tips. */
phylonn_status are_of_one_clade(phylonn_context *ctx, const phylonn_tree *const *trees,
                                int64_t count, bool *answer);

#endif
