/** This call simulates alignments, and gives the trees that they evolved on. */
#ifndef PHYLONN_EVOLVE_H
#define PHYLONN_EVOLVE_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Receives alignment `index`, from 0, and its rooted tree, in substitutions per site. Both are
 * valid during the call only. Return anything but PHYLONN_OK to stop with that status. */
typedef phylonn_status (*phylonn_alignment_sink)(void *user, int64_t index,
                                                 const phylonn_alignment *alignment,
                                                 const phylonn_tree *tree);

/** Simulates `count` alignments, and sends each to `sink`. Unless the options give a tree, the
 * trees are drawn from the prior of Nesterenko et al. (2025). */
PHYLONN_API phylonn_status phylonn_evolve(phylonn_context *ctx,
                                          const phylonn_evolve_options *options, int64_t count,
                                          phylonn_alignment_sink sink, void *user);

PHYLONN_END_DECLARATIONS

#endif
