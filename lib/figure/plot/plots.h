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

/* The plots of `shifts` and `traits` draw one tree at a time, under its heading. */

/* These four draw a tree's rows of `shifts`: its shifts, its tips, its branches or its models. */
phylonn_status plot_shifts(sheet *s, const plot_tree *tree);
phylonn_status plot_tip_rates(sheet *s, const plot_tree *tree);
phylonn_status plot_branch_rates(sheet *s, const plot_tree *tree);
phylonn_status plot_lineage_models(sheet *s, const plot_tree *tree);

/* These two draw a tree's rows of `traits`: its states or its nodes. */
phylonn_status plot_state_rates(sheet *s, const plot_tree *tree);
phylonn_status plot_ancestral_states(sheet *s, const plot_tree *tree);

/* Draws the panels and the key of plot_intervals(), for one tree. */
void draw_tree_intervals(sheet *s, const plot_tree *tree);

/* Returns how many panels stand side by side in a figure of `count`. */
static inline int panels_across(int count)
{
    return count == 4 ? 2 : MAX(1, MIN(count, 3));
}

#endif
