/* An evolver simulates alignments with their true trees. Any one of them can be drawn on any
 * thread. */
#ifndef PHYLONN_SEQUENCE_SIMULATE_EVOLVER_H
#define PHYLONN_SEQUENCE_SIMULATE_EVOLVER_H

#include "core/random.h"
#include "sequence/alignment/alignment.h"
#include "tree/leaf_tree.h"

typedef struct evolver evolver;

/* Checks the options and makes an evolver. The options' strings and tree must outlive it. Trainers
 * pass RANDOM_TRAINING_ALIGNMENTS, so that no seed of `evolve` repeats their data. Close the
 * evolver whatever this returns. */
phylonn_status evolver_open(phylonn_context *ctx, const phylonn_evolve_options *given,
                            random_purpose purpose, evolver **out);
void evolver_close(evolver *source);

alphabet evolver_alphabet(const evolver *source);

/* Draws alignment number `index`, and its rooted tree. The caller frees the alignment, whatever
 * this returns. */
phylonn_status evolver_draw(phylonn_context *ctx, const evolver *source, int64_t index,
                            leaf_tree *tree, phylonn_alignment **out);

#endif
