/* The true parameters of a user's trees, from their table. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_TRUTH_H
#define PHYLONN_DIVERSIFICATION_DATASET_TRUTH_H

#include "diversification/keyed_table.h"
#include "diversification/models/model.h"

typedef struct truth_reader {
    keyed_table keyed;
    int64_t columns[MAX_PARAMETERS + 1]; /* the parameters, and then any species count */
    int64_t parameter_count;
    double tolerance;
} truth_reader;

/* Also make the model that the table describes. Close the reader whatever this returns. */
phylonn_status truth_open(phylonn_context *ctx, const phylonn_table *table,
                          const phylonn_truth_options *given, phylonn_model **model,
                          tree_kind *kind, truth_reader *truth);
void truth_close(truth_reader *truth);

/* A row whose `tips` is another tree's would teach or score nonsense, so it is an error. */
phylonn_status truth_fits_tree(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                               int64_t tips);

/* `*species` is 0 where the table does not say. */
phylonn_status truth_of_tree(phylonn_context *ctx, const truth_reader *truth,
                             const phylonn_tree *tree, double *parameters, int64_t *species);

#endif
