/* Making a group of the trees that were read for it: leaving out the burn-in and unusable trees,
 * choosing the tree that stands for the rest, and counting the members. */
#ifndef PHYLONN_ANALYSIS_SAMPLE_H
#define PHYLONN_ANALYSIS_SAMPLE_H

#include "analysis/tree_group.h"

/* The share of a sample that is burn-in, unless the user chose another. */
#define USUAL_BURNIN 0.1

/* Keeps only the trees past the position `burnt` whose ordinal is a multiple of `stride`. */
void sample_thin(tree_group *group, int64_t burnt, int64_t stride);

/* Completes a group that has its trees. `has_burnin` says that the user chose a burn-in. */
phylonn_status sample_settle(phylonn_context *ctx, bool has_burnin, tree_group *group);

#endif
