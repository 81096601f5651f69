/* Phyloformer, as a kind of sequence network. */
#ifndef PHYLONN_SEQUENCE_PHYLOFORMER_PHYLOFORMER_H
#define PHYLONN_SEQUENCE_PHYLOFORMER_PHYLOFORMER_H

#include "sequence/network/network.h"
#include "sequence/phyloformer/layers.h"

/* An alignment_loss. */
void phyloformer_add_loss(tape *t, const phylonn_sequence_network *net,
                          const phylonn_alignment *alignment, const leaf_tree *tree);

/* Of all the layers, only one copy of the state is kept. */
phylonn_status phyloformer_distances(phylonn_context *ctx, const phylonn_sequence_network *net,
                                     const phylonn_alignment *alignment, double *square);

#endif
