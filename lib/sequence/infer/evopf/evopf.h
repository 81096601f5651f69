/* EvoPF with BayesNJ, as a kind of sequence network. */
#ifndef PHYLONN_SEQUENCE_INFER_EVOPF_EVOPF_H
#define PHYLONN_SEQUENCE_INFER_EVOPF_EVOPF_H

#include "sequence/infer/evopf/encoder.h"
#include "sequence/infer/evopf/heads.h"
#include "sequence/infer/network/network.h"
#include "sequence/infer/network/pairs.h"

typedef struct evopf_layout {
    evopf_encoder encoder;
    merge_heads heads;
    pair_loss loss; /* of the distances, beside BayesNJ's own */
} evopf_layout;

/* Adds the training loss of one alignment and its true tree to the tape. */
void evopf_add_loss(tape *t, const phylonn_sequence_network *net,
                    const phylonn_alignment *alignment, const leaf_tree *tree);

#endif
