/* phylonn_plot(), for the library's own use. */
#ifndef PHYLONN_FIGURE_PLOT_PLOT_H
#define PHYLONN_FIGURE_PLOT_PLOT_H

#include "figure/drawing.h"

/* Draws a table of results as phylonn_plot() does by default, and adds it to the drawing's figures
 * under `name`. */
phylonn_status add_plot(drawing *d, const phylonn_table *rows, const char *name);

#endif
