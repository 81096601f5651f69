/* Phyloformer's inference on the host, which keeps one state and changes it in place. */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_SWEEPS_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_SWEEPS_H

#include "sequence/infer/network/network.h"

/* Computes an alignment's `distances`, in the order of pair_number(). */
phylonn_status phyloformer_sweep(phylonn_context *ctx, const phylonn_sequence_network *net,
                                 const phylonn_alignment *alignment, float *distances);

/* Returns about how many floats that takes, if no two columns are alike. */
double phyloformer_sweep_floats(const phylonn_sequence_network *net, int64_t sequences,
                                int64_t sites);

#endif
