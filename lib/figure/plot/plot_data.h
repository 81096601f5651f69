/* The part of a table of results that a plot draws, sorted by tree, model and parameter. Its texts
 * point into the table. */
#ifndef PHYLONN_FIGURE_PLOT_PLOT_DATA_H
#define PHYLONN_FIGURE_PLOT_PLOT_DATA_H

#include "figure/units.h"
#include "table/row_status.h"

enum { MOST_LANES = 12, MOST_PANELS = 24 }; /* of one tree, and of one figure */

/* The analysis that wrote the rows. */
typedef enum result_kind { OF_BOOTSTRAP, OF_ESTIMATE, OF_LRTEST, OF_COMPARE } result_kind;

/* The numbers of a row. One whose column the table lacks is NaN. */
typedef enum row_number {
    TIPS,
    SPECIES,
    CROWN_AGE,
    ESTIMATE,
    LOWER,
    UPPER,
    PROBABILITY,
    TIMING_P,
    SHAPE_P,
    STATISTIC,
    P_VALUE,
    CRITICAL,
    POWER,
    ROW_NUMBERS
} row_number;

/* The values of the replicates that have one, largest first. */
typedef struct replicate_values {
    double *values;
    int64_t count;
} replicate_values;

/* A bootstrap simulates under the row's own model. A test simulates under bd, and then ddd. */
enum { UNDER_OWN = 0, UNDER_BD = 0, UNDER_DDD = 1, REPLICATE_SETS = 2 };

typedef struct plot_row {
    bool is_present;
    row_status status;
    double numbers[ROW_NUMBERS];
    replicate_values replicates[REPLICATE_SETS];
} plot_row;

/* One fit of a model to a tree, which takes one line of a figure. */
typedef struct lane {
    const char *model, *method;
    const model_class *type; /* NULL for a model that is not built in */
    bool is_repeated;        /* The tree has another fit of the same model. */
    /* A row for each of the parameters. A result without parameters has only the first. */
    plot_row rows[MOST_PANELS];
    double y; /* where draw_lane_labels() last placed it, or NaN if it was left out */
} lane;

/* What tells one tree's rows from another's. Any part may be missing. */
typedef struct tree_key {
    const char *file, *name;
    int64_t number; /* 0 if it is missing */
} tree_key;

typedef struct plot_tree {
    tree_key key;
    plot_row first; /* Its first row, which gives its size and age. */
    lane *lanes;
    int64_t lane_count;
} plot_tree;

typedef struct plot_parameter {
    const char *name;
    const model_class *type; /* The built-in model that has it as quantity `index`, or NULL. */
    int index;
    quantity_kind kind;
    phrase unit;
} plot_parameter;

typedef struct plot_data {
    result_kind kind;
    plot_tree *trees;
    int64_t tree_count;
    plot_parameter parameters[MOST_PANELS];
    int parameter_count;
    int order[MOST_PANELS]; /* Their places, with the derived parameters last. */
    const char *unit;       /* NULL unless all the rows name the same one */
    bool mixes_units, has_replicates;
    int64_t hidden_trees;
    int64_t hidden_rows; /* of the trees that are drawn, past MOST_LANES or MOST_PANELS */
} plot_data;

/* Reads the rows of the first trees of a table, and their replicates if the options have any. The
 * rows may come in any order. Release `data`, which starts as zeros, whatever this returns. */
phylonn_status plot_data_read(phylonn_context *ctx, const phylonn_table *rows,
                              const phylonn_plot_options *options, plot_data *data);

void plot_data_release(plot_data *data);

/* Returns whether two texts, of which either may be NULL, are the same. */
static inline bool same_text(const char *first, const char *second)
{
    return first && second ? strcmp(first, second) == 0 : first == second;
}

/* Returns whether a row has no numbers, because its tree was refused. */
static inline bool is_refused(const plot_row *row)
{
    return row->status == STATUS_FAILED || row->status == STATUS_OUT_OF_RANGE;
}

#endif
