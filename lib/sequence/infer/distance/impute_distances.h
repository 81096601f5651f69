/* Fills in the distances that the sites do not give. */
#ifndef PHYLONN_SEQUENCE_INFER_DISTANCE_IMPUTE_DISTANCES_H
#define PHYLONN_SEQUENCE_INFER_DISTANCE_IMPUTE_DISTANCES_H

#include "sequence/alignment/alignment.h"

/* Replaces each distance that is NaN, as for sequences that share no site, by the shortest way
 * through other sequences. Fails with PHYLONN_ERR_FORMAT, and their names, if there is none. */
phylonn_status impute_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                double *distances);

#endif
