/* Tables of true parameters: reads those of a user's trees, and writes those of simulated trees. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_TRUTH_H
#define PHYLONN_DIVERSIFICATION_DATASET_TRUTH_H

#include "diversification/keyed_table.h"
#include "diversification/models/model.h"

/* A table of true parameters, and the columns that hold them. */
typedef struct truth_reader {
    keyed_table keyed;
    /* Those of the parameters, and then that of species or -1. */
    int64_t columns[MAX_PARAMETERS + 1];
    int64_t parameter_count;
    double tolerance; /* How far a tree may be from ultrametric, as a share of its age. */
} truth_reader;

/* Opens a table, and creates the model that it describes. The caller releases `truth->keyed` and
 * frees the model, even if this fails. */
phylonn_status truth_open(phylonn_context *ctx, const phylonn_table *table,
                          const phylonn_truth_options *given, phylonn_model **out, tree_kind *kind,
                          truth_reader *truth);

/* Fails if a row gives a number of tips that is not the tree's. Such a row is for another tree, and
 * would spoil training or scoring. */
phylonn_status truth_fits_tree(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                               int64_t tips);

/* Finds a tree's parameters and its number of species, which is 0 if the table does not give it. */
phylonn_status truth_of_tree(phylonn_context *ctx, const truth_reader *truth,
                             const phylonn_tree *tree, double *parameters, int64_t *species);

/* Creates an empty table of true parameters, or empties `*truth` if it is not NULL. */
phylonn_status truth_begin(phylonn_context *ctx, const phylonn_model *model, phylonn_table **truth);

/* Appends one tree's row to such a table. table_status() reports any failure. */
void truth_add(phylonn_context *ctx, phylonn_table *truth, const phylonn_model *model,
               int64_t position, int64_t tips, int64_t species, const double *parameters);

#endif
