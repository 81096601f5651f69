/* Computes an alignment's distances, by whichever model or network the options name. */
#ifndef PHYLONN_SEQUENCE_INFER_DISTANCE_DISTANCES_H
#define PHYLONN_SEQUENCE_INFER_DISTANCE_DISTANCES_H

#include "sequence/alignment/alignment.h"

enum { MOST_COMPARED = 5000 };

/* Fails if the alignment has more than MOST_COMPARED sequences. */
phylonn_status require_comparable(phylonn_context *ctx, const phylonn_alignment *alignment);

/* Fills a square matrix with the distances between the sequences. */
phylonn_status distances_of(phylonn_context *ctx, const phylonn_alignment *alignment,
                            const phylonn_distance_options *options, double *square);

#endif
