/** From an alignment to distances, and to trees with their supports. These calls leave out empty
 * columns and sequences, which have only gaps and unknown residues. Their remarks name the
 * sequences that are empty, reverse-complemented or misaligned. */
#ifndef PHYLONN_INFER_H
#define PHYLONN_INFER_H

#include "sequence_network.h"

PHYLONN_BEGIN_DECLARATIONS

typedef struct phylonn_distance_options {
    uint64_t size;
    /** For protein, "lg" (NULL), "wag" or "jtt". For DNA, "gtr" (NULL), "hky" or "jc". */
    const char *model;
    double alpha; /**< The gamma shape of the sites' rates. 0 is 1, and INFINITY is equal rates. */
    /** If not NULL, it gives the distances, and neither of the above may be set. */
    const phylonn_sequence_network *network;
} phylonn_distance_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_distance_options_init(phylonn_distance_options *options, size_t size);

/** Substitutions per site between every two sequences, by maximum likelihood or by a network.
 * @param square Room for the square of phylonn_alignment_count(). The row and the column of an
 * empty sequence are all NaN. */
PHYLONN_API phylonn_status phylonn_distances(phylonn_context *ctx,
                                             const phylonn_alignment *alignment,
                                             const phylonn_distance_options *options,
                                             double *square);

/** The same, written as a square PHYLIP matrix without the empty sequences. Blanks in names become
 * underscores. */
PHYLONN_API phylonn_status phylonn_distances_write(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   const phylonn_distance_options *options,
                                                   phylonn_output *output);

/** Receives a tree that is valid during the call only. Return anything but PHYLONN_OK to stop with
 * that status. */
typedef phylonn_status (*phylonn_tree_sink)(void *user, const phylonn_tree *tree);

typedef struct phylonn_infer_options {
    uint64_t size;
    /** "bayesnj", or from distances "bme", "bionj" or "nj". "auto" (NULL) is "bayesnj", or "bme"
     * with a network that gives distances alone. */
    const char *method;
    const char *model; /**< This and `alpha` are for distances, as in phylonn_distance_options. */
    double alpha;
    const phylonn_sequence_network *network; /**< NULL: the bundled one, for "bayesnj". */
    /** The trees behind the supports: posterior samples (200), or for a distance method bootstrap
     * replicates (0). PHYLONN_PRESET by default. */
    int64_t samples;
    uint64_t seed;                  /**< 1. */
    phylonn_tree_sink samples_sink; /**< Optional; it gets each of those trees. */
    void *samples_user;
} phylonn_infer_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_infer_options_init(phylonn_infer_options *options, size_t size);

/** One unrooted tree, in substitutions per site. If there are samples, each inner node's label is
 * the share of them that have its split. */
PHYLONN_API phylonn_status phylonn_infer(phylonn_context *ctx, const phylonn_alignment *alignment,
                                         const phylonn_infer_options *options, phylonn_tree **out);

/** The log of BayesNJ's posterior density at a binary tree of the alignment's sequences, taken as
 * unrooted. A tree without lengths gets its topology's probability. Tips of empty sequences may be
 * absent, and are otherwise ignored.
 * @param network NULL for the bundled one. */
PHYLONN_API phylonn_status phylonn_log_probability(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   const phylonn_sequence_network *network,
                                                   const phylonn_tree *tree, double *out);

PHYLONN_END_DECLARATIONS

#endif
