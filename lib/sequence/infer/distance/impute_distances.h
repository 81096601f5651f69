/* Distances that the sites do not give. */
#ifndef PHYLONN_SEQUENCE_INFER_DISTANCE_IMPUTE_DISTANCES_H
#define PHYLONN_SEQUENCE_INFER_DISTANCE_IMPUTE_DISTANCES_H

#include "sequence/alignment/alignment.h"

/* Where a distance is NaN, as for sequences that share no site, take the shortest way through
 * others. PHYLONN_ERR_FORMAT, with their names, if there is none. */
phylonn_status bridge_unknown_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                        double *distances);

#endif
