/* Alignments with their true trees, any one of which can be drawn on any thread. */
#ifndef PHYLONN_SEQUENCE_SIMULATE_EVOLVER_H
#define PHYLONN_SEQUENCE_SIMULATE_EVOLVER_H

#include "core/random.h"
#include "sequence/alignment/alignment.h"
#include "tree/leaf_tree.h"

typedef struct evolver evolver;

/* The options' strings and tree must outlive it. Trainers pass RANDOM_TRAINING_ALIGNMENTS, so that
 * no seed of `evolve` repeats their data. */
phylonn_status evolver_open(phylonn_context *ctx, const phylonn_evolve_options *given,
                            random_purpose purpose, evolver **out);
void evolver_close(evolver *source);

alphabet evolver_alphabet(const evolver *source);

/* `tree` is rooted. The caller frees the alignment. */
phylonn_status evolver_draw(phylonn_context *ctx, const evolver *source, int64_t index,
                            leaf_tree *tree, phylonn_alignment **out);

#endif
