/** The 54 summary statistics of Qin et al. (2024), named as in the R package treestats. */
#ifndef PHYLONN_STATS_H
#define PHYLONN_STATS_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Computes the statistics, in a row for each tree: `file`, `tree`, the statistics in their
 * standard order, `status` and `note`. The status is that of phylonn_check(), though two tips
 * suffice; or "out_of_range" for a tree too large for its Laplacian spectrum. An undefined
 * statistic is missing. */
PHYLONN_API phylonn_status phylonn_stats(phylonn_context *ctx, const phylonn_tree *const *trees,
                                         int64_t count, const phylonn_stats_options *options,
                                         phylonn_table **out);

/** Sends the rows of phylonn_stats() to `sink` as they come. */
PHYLONN_API phylonn_status phylonn_stats_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                const phylonn_stats_options *options,
                                                phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
