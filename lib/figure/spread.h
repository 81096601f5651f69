/* The figure of a bootstrap. */
#ifndef PHYLONN_FIGURE_SPREAD_H
#define PHYLONN_FIGURE_SPREAD_H

#include "diversification/methods/summaries.h"
#include "figure/panel.h"
#include "figure/units.h"

enum { HISTOGRAM_BARS = 30 };

/* One parameter's estimates from the simulated trees, and its estimate from the real tree. */
typedef struct spread {
    const char *name;
    const double *values; /* largest first */
    int64_t count;
    double estimate;
} spread;

/* Returns the range that a histogram's axis must hold. Its ends are among the values, which come
 * largest first. It leaves out one value in 200 on each side, and so none of fewer than 200. */
interval histogram_range(const double *values, int64_t count);

/* Counts the values in each of HISTOGRAM_BARS equal parts of an axis. Returns the greatest count,
 * or 1 if that is more. */
double count_bars(const plot_axis *x, const double *values, int64_t count, double *bars);

/* Draws those counts. Each bar spans the shares `from` to `to` of its part of the axis. */
void draw_bars(const panel *p, const double *bars, double from, double to, pen with);

/* Returns how many of `count` values are in none of the bars. */
int64_t count_off_axis(const double *bars, int64_t count);

/* Says how many replicates a histogram leaves out, if any, in the panel's upper left corner. */
void draw_left_out(const panel *p, double room, int64_t off_axis, int64_t refused);

/* Draws the histogram of one spread in the next cell of a grid. `refused` is the number of
 * simulated trees that gave no estimate. */
void draw_histogram(grid *cells, const spread *estimates, int64_t refused, phrase in_unit,
                    const char *colour);

/* Draws a histogram from the spread of each of the model's parameters, and passes the figure to the
 * sink. `number` is the tree's, and goes into the figure's name. `tree_name` and `unit` may be
 * NULL. */
phylonn_status emit_spread_figure(phylonn_context *ctx, const phylonn_model *model, int64_t number,
                                  const char *tree_name, const char *unit, const spread *spreads,
                                  phylonn_table_sink sink, void *user);

#endif
