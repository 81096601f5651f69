/* The part of a table of results that a plot draws, sorted by tree, model and parameter. Its texts
 * point into the table. */
#ifndef PHYLONN_FIGURE_PLOT_PLOT_DATA_H
#define PHYLONN_FIGURE_PLOT_PLOT_DATA_H

#include "figure/plot/result_table.h"
#include "figure/units.h"

enum { MOST_LANES = 12, MOST_PANELS = 24 }; /* of one tree, and of one figure */
enum { MOST_DRAWN_STATES = 8 };             /* of one figure */

/* One fit of a model to a tree, which takes one line of a figure. In the rates of a trait's states,
 * a state stands in the place of the model. */
typedef struct lane {
    const char *model, *method;
    const model_class *type; /* NULL for a model that is not built in */
    bool is_repeated;        /* The tree has another fit of the same model. */
    /* A row for each of the parameters. A result without parameters has only the first. */
    plot_row rows[MOST_PANELS];
    double y; /* where draw_lane_labels() last placed it, or NaN if it was left out */
} lane;

typedef struct plot_tree {
    tree_key key;
    const char *unit; /* of its crown age, or NULL */
    bool has_numbers; /* Some row of it is not refused. */
    lane *lanes;
    int64_t lane_count;
    int64_t *rows, row_count; /* Its rows in the table, if that is of `shifts` or `traits`. */
} plot_tree;

typedef struct plot_parameter {
    const char *name;
    const model_class *type; /* The built-in model that has it as quantity `index`, or NULL. */
    int index;
    quantity_kind kind;
    phrase unit;
} plot_parameter;

typedef struct plot_data {
    result_table from;
    result_kind kind;
    plot_tree *trees;
    int64_t tree_count;
    plot_parameter parameters[MOST_PANELS];
    int parameter_count;
    int order[MOST_PANELS];                /* Their places, with the derived parameters last. */
    const char *unit;                      /* NULL unless all the rows name the same one */
    const char *named_units[2];            /* The first two that the rows name, or NULL. */
    bool lacks_unit;                       /* Some row names none. */
    const char *states[MOST_DRAWN_STATES]; /* Those of a trait, in the order of their names. */
    int state_count;
    bool has_replicates;
    int64_t hidden_trees;
    int64_t hidden_rows; /* of the trees that are drawn, past MOST_LANES or MOST_PANELS */
} plot_data;

/* Reads the rows of the first trees of a table, without their replicates. The rows may come in any
 * order. Release `data`, which starts as zeros, whatever this returns. */
phylonn_status plot_data_read(phylonn_context *ctx, const phylonn_table *rows,
                              const phylonn_plot_options *options, plot_data *data);

/* Returns the place of a parameter, or -1 if no row has it. */
int find_parameter(const plot_data *data, const char *name);

/* Returns the place of a state, or -1 if no row has it. */
int find_state(const plot_data *data, const char *name);

void plot_data_release(plot_data *data);

#endif
