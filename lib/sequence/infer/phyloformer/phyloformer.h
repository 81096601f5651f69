/* Phyloformer as a kind of sequence network. */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_PHYLOFORMER_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_PHYLOFORMER_H

#include "sequence/infer/network/network.h"
#include "sequence/infer/phyloformer/forward.h"

/* Adds the training loss of one alignment and its true tree to the tape. */
void phyloformer_add_loss(tape *t, const phylonn_sequence_network *net,
                          const phylonn_alignment *alignment, const leaf_tree *tree);

#endif
