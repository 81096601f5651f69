/* Gives each row of a bootstrap or of a test the replicates that it was computed from. */
#ifndef PHYLONN_FIGURE_PLOT_REPLICATE_SETS_H
#define PHYLONN_FIGURE_PLOT_REPLICATE_SETS_H

#include "figure/plot/plot_data.h"

/* Fills the sets of replicates of the rows in `data`. Fails with PHYLONN_ERR_ARGUMENT if a row's
 * replicates do not give that row's counts and summaries, or if no row has any.
 *
 * The table may hold several runs on one tree, one after another, such as those on a family and on
 * its subclade. Each row then gets the run that agrees with it. */
phylonn_status attach_replicates(phylonn_context *ctx, const phylonn_table *replicates,
                                 plot_data *data);

#endif
