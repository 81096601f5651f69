/* Phyloformer on the tape, for training and for a device with its own memory. */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_FORWARD_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_FORWARD_H

#include "sequence/infer/phyloformer/layout.h"

/* Runs the network, and returns a column of distances in the order of pair_number(). */
tensor *phyloformer_forward(tape *t, const phyloformer_layout *layout,
                            const phylonn_alignment *alignment);

/* Returns about how many floats the tape holds after that. */
double phyloformer_tape_floats(const phyloformer_layout *layout, int64_t sequences, int64_t sites,
                               bool is_training);

#endif
