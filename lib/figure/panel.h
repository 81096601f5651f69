/* A panel is a pair of axes within a drawing. Whatever is drawn on it stays inside them. */
#ifndef PHYLONN_FIGURE_PANEL_H
#define PHYLONN_FIGURE_PANEL_H

#include "figure/drawing.h"

typedef struct plot_axis {
    double from, to; /* left to right, or bottom to top */
    bool is_log;
    const char *label; /* NULL: the axis is not drawn */
    bool is_bare;      /* without ticks */
    bool is_whole;     /* ticks fall on whole numbers */
} plot_axis;

/* Returns an axis that holds `low` to `high` with a margin, and is never too narrow to be
 * labelled. */
plot_axis axis_around(double low, double high, bool is_log, const char *label);

/* These two convert between a value and its share of the axis, which is 0 at `from` and 1 at
 * `to`. */
double axis_share(const plot_axis *a, double value);
double axis_value(const plot_axis *a, double share);

typedef struct panel {
    drawing *d;
    double left, top, width, height;
    plot_axis x, y;
} panel;

/* Cells of equal size below the legend. */
typedef struct grid {
    int64_t columns;
    double cell_height;
} grid;

/* Returns the height of a figure with a legend and `count` cells. */
static inline double grid_height(grid cells, int64_t count)
{
    return LEGEND_HEIGHT + (double)parts_of(count, MAX(cells.columns, 1)) * cells.cell_height;
}

/* Draws the title and the axes of cell `index`, and returns its panel. */
panel panel_open(drawing *d, grid cells, int64_t index, const char *title, plot_axis x,
                 plot_axis y);

/* Draws the axes alone, of a panel that the caller has placed. */
void panel_draw_axes(const panel *p);

/* Draws a title and the reason `why`, in a cell that has nothing to show. */
void panel_empty(drawing *d, grid cells, int64_t index, const char *title, const char *why);

/* These two convert a value to a coordinate of the figure. */
double panel_x(const panel *p, double value);
double panel_y(const panel *p, double value);

/* A line or an area that is drawn point by point. It starts with only `on` set. Points too close
 * together to show are left out. */
typedef struct trace {
    const panel *on;
    double x, y;
    bool is_begun;
} trace;

void trace_to(trace *t, double x, double y);
void trace_end(trace *t, pen with);

void panel_segment(const panel *p, double x1, double y1, double x2, double y2, pen with);
void panel_box(const panel *p, double x1, double y1, double x2, double y2, pen with);

/* Draws a point. `crowd` is the number of points in the panel; the more there are, the smaller and
 * paler they are drawn. */
void panel_point(const panel *p, double x, double y, const char *colour, int64_t crowd);

#endif
