/* The plot of each kind of result. Each draws its panels and its key on a sheet that has at least
 * one tree. */
#ifndef PHYLONN_FIGURE_PLOT_PLOTS_H
#define PHYLONN_FIGURE_PLOT_PLOTS_H

#include "figure/plot/sheet.h"

/* Draws a panel for each parameter, with the estimate and the interval of each lane. */
void plot_intervals(sheet *s);

/* Draws a histogram of the replicates of each parameter of each lane. */
void plot_bootstraps(sheet *s);

/* Draws a bar for the probability of each model, with its checks of fit beside it. */
void plot_probabilities(sheet *s);

/* Draws the observed and the critical statistic of each test, among its replicates if any. */
void plot_ratio_tests(sheet *s);

/* Returns how many panels stand side by side in a figure of `count`. */
static inline int panels_across(int count)
{
    return count == 4 ? 2 : MAX(1, MIN(count, 3));
}

#endif
