/** From an alignment to distances, and to trees with their supports. These calls leave out empty
 * columns and sequences, which have only gaps and unknown residues. Their remarks name the
 * sequences that are empty, reverse-complemented or misaligned. */
#ifndef PHYLONN_INFER_H
#define PHYLONN_INFER_H

#include "sequence_network.h"

PHYLONN_BEGIN_DECLARATIONS

/** Estimates the substitutions per site between every two sequences, by maximum likelihood or by a
 * network.
 * @param square Room for the square of phylonn_alignment_count(). The row and the column of an
 * empty sequence are all NaN. */
PHYLONN_API phylonn_status phylonn_distances(phylonn_context *ctx,
                                             const phylonn_alignment *alignment,
                                             const phylonn_distance_options *options,
                                             double *square);

/** Writes those distances as a square PHYLIP matrix without the empty sequences. Blanks in names
 * become underscores. */
PHYLONN_API phylonn_status phylonn_distances_write(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   const phylonn_distance_options *options,
                                                   phylonn_output *output);

/** Infers one unrooted tree, in substitutions per site. If there are samples, each inner node's
 * label is the share of them that have its split. */
PHYLONN_API phylonn_status phylonn_infer(phylonn_context *ctx, const phylonn_alignment *alignment,
                                         const phylonn_infer_options *options, phylonn_tree **out);

/** Computes the log of BayesNJ's posterior density at a binary tree of the alignment's sequences,
 * taken as unrooted. A tree without lengths gets its topology's probability. Tips of empty
 * sequences may be absent, and are otherwise ignored.
 * @param network NULL for the bundled one. */
PHYLONN_API phylonn_status phylonn_log_probability(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   const phylonn_sequence_network *network,
                                                   const phylonn_tree *tree, double *out);

PHYLONN_END_DECLARATIONS

#endif
