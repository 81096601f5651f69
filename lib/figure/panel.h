/* A panel is a pair of axes within a drawing. Whatever is drawn on it stays inside them. */
#ifndef PHYLONN_FIGURE_PANEL_H
#define PHYLONN_FIGURE_PANEL_H

#include "figure/drawing.h"

typedef struct plot_axis {
    double from, to;   /* left to right, or bottom to top */
    const char *label; /* NULL if the axis is not drawn. A long label gets two lines. */
    bool is_log;
    bool is_bare;  /* without ticks */
    bool is_whole; /* ticks fall on whole numbers */
    bool is_key;   /* a logarithmic scale of colours, which gets at least three ticks */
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

/* A figure that is cut into cells of equal size, below a legend. */
typedef struct grid {
    drawing *d;
    int64_t columns;
    double cell_height;
    int64_t next; /* The cell that is filled next, counted along the rows from 0. */
    double shift; /* How much lower than the legend the cells start. */
} grid;

/* Begins the grid's figure, with room for `count` cells, and draws its legend. */
void grid_begin(const grid *cells, int64_t count, const legend_entry *legend, int64_t entries);

/* Returns the height that `count` cells take. */
double grid_height(const grid *cells, int64_t count);

/* Draws the title and the axes of the next cell, and returns its panel. */
panel panel_open(grid *cells, const char *title, plot_axis x, plot_axis y);

/* Draws the axes alone, of a panel that the caller has placed. */
void panel_draw_axes(const panel *p);

/* Finds the values of the ticks on a panel's horizontal axis, and returns their number. */
enum { MOST_TICKS = 40 };
int panel_x_ticks(const panel *p, double *ticks);

/* Draws a title and the reason `why`, in the next cell, which has nothing to show. */
void panel_empty(grid *cells, const char *title, const char *why);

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
