/** These calls compute the 54 summary statistics of Qin et al. (2024), which are named as in the R
 * package treestats. */
#ifndef PHYLONN_STATS_H
#define PHYLONN_STATS_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Computes the summary statistics of each tree. The columns are `file`, `tree`, the statistics in
 * their standard order, `status` and `note`. A statistic that is undefined for a tree is missing.
 * The status is that of phylonn_check(), except that two tips are enough. It is "out_of_range" if
 * the tree is too large for its Laplacian spectrum to be computed. */
PHYLONN_API phylonn_status phylonn_stats(phylonn_context *ctx, const phylonn_tree *const *trees,
                                         int64_t count, const phylonn_stats_options *options,
                                         phylonn_table **out);

/** Sends the rows of phylonn_stats() to `sink` as they come. */
PHYLONN_API phylonn_status phylonn_stats_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                const phylonn_stats_options *options,
                                                phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
