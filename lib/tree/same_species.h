/* Finds tips that may be one species: those joined at no length, and those with the same name. */
#ifndef PHYLONN_TREE_SAME_SPECIES_H
#define PHYLONN_TREE_SAME_SPECIES_H

#include "tree/diagnosis.h"

/* Counts each group of living tips that are joined at no length as one species. `is_species` starts
 * as 1 at each tip and 0 at other nodes, and only the first tip of a group keeps its 1. The
 * survey's counts are corrected, and the groups are named in `note`. A tip is living if it is at
 * most `allowed` from the present. */
phylonn_status merge_joined_tips(phylonn_context *ctx, const phylonn_tree *tree, double allowed,
                                 tree_survey *survey, int32_t *is_species, text_buffer *note);

/* Says in `note` which names are on several of the tips that have `is_species`. `*slots` is
 * scratch, which starts as NULL and which the caller frees. */
phylonn_status note_repeated_names(phylonn_context *ctx, const phylonn_tree *tree,
                                   const int32_t *is_species, int32_t **slots, text_buffer *note);

#endif
