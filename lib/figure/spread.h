/* The figure of a bootstrap. */
#ifndef PHYLONN_FIGURE_SPREAD_H
#define PHYLONN_FIGURE_SPREAD_H

#include "diversification/models/model.h"

/* One parameter's estimates from the simulated trees, and its estimate from the real tree. */
typedef struct spread {
    const char *name;
    const double *values; /* largest first */
    int64_t count;
    double estimate;
} spread;

/* Draws a histogram from the spread of each of the model's parameters, and passes the figure to the
 * sink. `number` is the tree's, and goes into the figure's name. `tree_name` and `unit` may be
 * NULL. */
phylonn_status emit_spread_figure(phylonn_context *ctx, const phylonn_model *model, int64_t number,
                                  const char *tree_name, const char *unit, const spread *spreads,
                                  phylonn_table_sink sink, void *user);

#endif
