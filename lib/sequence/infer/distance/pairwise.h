/* Maximum-likelihood distances between sequences. */
#ifndef PHYLONN_SEQUENCE_INFER_DISTANCE_PAIRWISE_H
#define PHYLONN_SEQUENCE_INFER_DISTANCE_PAIRWISE_H

#include "sequence/substitution/substitution.h"

#define MOST_DISTANCE 20.0 /* that of a saturated pair */

/* Fills the square matrix `distances`. Rates across sites are gamma with the shape `alpha`, which
 * may be infinite. A site counts for a pair only if both have a single state there. */
phylonn_status pairwise_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  const substitution *model, double alpha, double *distances);

/* Replaces each distance that is NaN, as for sequences that share no site, by the shortest way
 * through other sequences. Fails with PHYLONN_ERR_FORMAT, and their names, if there is none. */
phylonn_status impute_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                double *distances);

#endif
