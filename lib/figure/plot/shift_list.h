/* The shifts of one tree, as a table of shifts or of branches gives them. They get the same numbers
 * in every figure, and in a report's table. */
#ifndef PHYLONN_FIGURE_PLOT_SHIFT_LIST_H
#define PHYLONN_FIGURE_PLOT_SHIFT_LIST_H

#include "figure/plot/sheet.h"

enum { SHIFT_MARK_RADIUS = 8 };

typedef struct listed_shift {
    int64_t row;
    double tips, ratio, jump_ratio, support;
} listed_shift;

/* The best supported shift comes first, and has the number 1. If two have the same support to two
 * decimals, the one with more tips comes first. Free `shifts` with mem_free(). */
typedef struct shift_list {
    listed_shift *shifts;
    int64_t count;
} shift_list;

/* Lists the shifts in `count` rows of a table. If `rows` is NULL, they are its first rows. */
phylonn_status shift_list_read(const result_table *from, const int64_t *rows, int64_t count,
                               shift_list *list);

/* Draws the number of shift `index` in a circle, which is filled if the rate rose. */
void draw_shift_mark(drawing *d, figure_point at, const shift_list *list, int64_t index);

/* Draws a small circle of the same kind, without a number. */
void draw_shift_dot(drawing *d, figure_point at, const listed_shift *shift);

/* Draws a line for each of the first `most` shifts, with its clade and its ratios of rates. */
phylonn_status draw_shift_list(sheet *s, const shift_list *list, int64_t most);

#endif
