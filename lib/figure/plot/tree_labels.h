/* The words by which a plot tells its trees apart. */
#ifndef PHYLONN_FIGURE_PLOT_TREE_LABELS_H
#define PHYLONN_FIGURE_PLOT_TREE_LABELS_H

#include "figure/plot/plot_data.h"

/* Appends the least that tells a tree from the others: its name, its file or its number. Trees
 * that share those also get their tips, species or crown age. A label wider than `room`, in
 * multiples of the font's size, loses its middle. */
void add_tree_label(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                    const plot_tree *tree, double room);

/* Appends a tree's name, file or number within `room`, and then its tips, species and crown age,
 * as far as they are known. */
void add_tree_heading(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                      const plot_tree *tree, double room);

#endif
