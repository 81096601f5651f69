/* The figure of a bootstrap. */
#ifndef PHYLONN_FIGURE_SPREAD_H
#define PHYLONN_FIGURE_SPREAD_H

#include "diversification/models/model.h"

typedef struct spread {
    const char *name;
    const double *values; /* largest first */
    int64_t count;
    double estimate;
} spread;

/* From a spread for each of the model's parameters. `number` is the tree's, and goes in the
 * figure's name. `tree_name` may be NULL. */
phylonn_status emit_spread_figure(phylonn_context *ctx, const phylonn_model *model, int64_t number,
                                  const char *tree_name, const spread *spreads,
                                  phylonn_table_sink sink, void *user);

#endif
