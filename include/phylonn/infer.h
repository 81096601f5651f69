/** These calls estimate distances and infer trees from an alignment. They leave out empty
 * columns and sequences, which have only gaps and unknown residues. Their remarks name the
 * sequences that are empty, reverse-complemented or misaligned. */
#ifndef PHYLONN_INFER_H
#define PHYLONN_INFER_H

#include "sequence_network.h"

PHYLONN_BEGIN_DECLARATIONS

/** Estimates the substitutions per site between each pair of sequences, by maximum likelihood or by
 * a network.
 * @param square This array must have room for n times n values, where n is
 *     phylonn_alignment_count(). The row and the column of an empty sequence are all NaN. */
PHYLONN_API phylonn_status phylonn_distances(phylonn_context *ctx,
                                             const phylonn_alignment *alignment,
                                             const phylonn_distance_options *options,
                                             double *square);

/** Writes the distances of phylonn_distances() as a square PHYLIP matrix, without the empty
 * sequences. Blanks in names become underscores. */
PHYLONN_API phylonn_status phylonn_distances_write(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   const phylonn_distance_options *options,
                                                   phylonn_output *output);

/** Infers one unrooted tree, in substitutions per site. If there are samples, each inner node's
 * label is the share of them that have its split. */
PHYLONN_API phylonn_status phylonn_infer(phylonn_context *ctx, const phylonn_alignment *alignment,
                                         const phylonn_infer_options *options, phylonn_tree **out);

/** Computes the log of a tree's posterior density, as the method "bayesnj" estimates it. The tree
 * must be binary, with the alignment's sequences as its tips, and its root is ignored. For a tree
 * without branch lengths, the result is the log of its topology's probability. The tips of empty
 * sequences may be absent, and are otherwise ignored.
 * @param network Pass NULL to use the built-in network. */
PHYLONN_API phylonn_status phylonn_log_probability(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   const phylonn_sequence_network *network,
                                                   const phylonn_tree *tree, double *out);

PHYLONN_END_DECLARATIONS

#endif
