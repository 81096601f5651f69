/* Whether trees with the same tip names are a sample of one clade's trees. */
#ifndef PHYLONN_ESTIMATOR_POOL_KINSHIP_H
#define PHYLONN_ESTIMATOR_POOL_KINSHIP_H

#include "tree/tree.h"

/* Names such as t1, sp_12 or taxon_B are placeholders, which any two clades may share. The names of
 * species are not. */
bool has_species_names(const phylonn_tree *tree);

/* Trees of the same species are always one clade's. With placeholders for names, they must share
 * more of their subclades than unrelated trees would. The `count` trees have the same tips. */
phylonn_status are_of_one_clade(phylonn_context *ctx, const phylonn_tree *const *trees,
                                int64_t count, bool *answer);

#endif
