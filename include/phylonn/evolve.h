/** Simulated alignments, with the trees that they evolved on. */
#ifndef PHYLONN_EVOLVE_H
#define PHYLONN_EVOLVE_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

typedef struct phylonn_evolve_options {
    uint64_t size;
    /** For protein, "lg" (NULL), "wag", "jtt", "selection", or "pairs", which needs `matrix`. For
     * DNA, "jc", "hky" or "gtr", whose rates and frequencies are drawn for each alignment. */
    const char *model;
    const char *matrix; /**< A file of 400 states, for pairs of sites that evolve together. */
    uint64_t seed;      /**< Alignment i depends on the seed and on i alone. 1. */
    /** 20 and 500. If a `_most` is not 0, the count is log-uniform up to that. */
    int64_t taxa, taxa_most, sites, sites_most;
    double alpha;   /**< The gamma shape of the sites' rates. 0 draws it, and INFINITY is none. */
    double gaps;    /**< Insertions, and as many deletions, for each substitution. 0. */
    double missing; /**< The share of sequences that are fragments or lack genes. 0. */
    /** The standard deviation of a further factor on each branch's log length. The default of 0
     * leaves the prior's trees, which nearly follow a clock. */
    double jitter;
    /** If not NULL, this tree takes the prior's place, with its lengths multiplied by `rate`. */
    const phylonn_tree *tree;
    double rate; /**< 1. */
    /** Nonzero lets sequences be the same. By default such an alignment is drawn again, unless the
     * tree was given. */
    int64_t duplicates;
    /** Nonzero gives gaps to 30% of the alignments, missing data to 30% and jitter to 30%, each up
     * to that amount; and shrinks 12% of the prior's trees, by up to 100 times. */
    int64_t varied;
} phylonn_evolve_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_evolve_options_init(phylonn_evolve_options *options, size_t size);

/** Receives alignment `index`, from 0, and its rooted tree, in substitutions per site. Both are
 * valid during the call only. Return anything but PHYLONN_OK to stop with that status. */
typedef phylonn_status (*phylonn_alignment_sink)(void *user, int64_t index,
                                                 const phylonn_alignment *alignment,
                                                 const phylonn_tree *tree);

/** Simulate `count` alignments, on trees from the prior of Nesterenko et al. (2025). */
PHYLONN_API phylonn_status phylonn_evolve(phylonn_context *ctx,
                                          const phylonn_evolve_options *options, int64_t count,
                                          phylonn_alignment_sink sink, void *user);

PHYLONN_END_DECLARATIONS

#endif
