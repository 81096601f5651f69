/* Maximum-likelihood distances between sequences. */
#ifndef PHYLONN_SEQUENCE_DISTANCE_PAIRWISE_H
#define PHYLONN_SEQUENCE_DISTANCE_PAIRWISE_H

#include "sequence/substitution.h"

#define MOST_DISTANCE 20.0 /* that of a saturated pair */

/* Fill the square `distances`. Rates across sites are gamma with the shape `alpha`, which may be
 * infinite. A site counts for a pair only if both have a single state there. */
phylonn_status pairwise_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  const substitution *model, double alpha, double *distances);

/* Where a distance is NaN, as for sequences that share no site, take the shortest way through
 * others. PHYLONN_ERR_FORMAT, with their names, if there is none. */
phylonn_status bridge_unknown_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                        double *distances);

#endif
