/* Builds unrooted trees from a square matrix of the distances between three leaves or more. */
#ifndef PHYLONN_SEQUENCE_INFER_DISTANCE_BUILDERS_H
#define PHYLONN_SEQUENCE_INFER_DISTANCE_BUILDERS_H

#include "tree/leaf_tree.h"

/* Choices that differ in length by less than this are a tie, which the first one wins. Otherwise
 * rounding would decide. */
#define TIED_LENGTH 1e-10

/* Builds a tree by neighbour joining (Saitou and Nei 1987), or with `weighs_variances` by BioNJ
 * (Gascuel 1997). */
phylonn_status join_neighbours(phylonn_context *ctx, const double *distances, int64_t leaves,
                               bool weighs_variances, leaf_tree *out);

/* Searches for the tree of balanced minimum evolution (Desper and Gascuel 2002), starting from the
 * BioNJ tree. */
phylonn_status minimise_evolution(phylonn_context *ctx, const double *distances, int64_t leaves,
                                  leaf_tree *out);

#endif
