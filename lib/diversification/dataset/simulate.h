/* What datasets in files share with those that are simulated to memory or to Newick. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_SIMULATE_H
#define PHYLONN_DIVERSIFICATION_DATASET_SIMULATE_H

#include "diversification/models/sampler.h"
#include "table/table.h"

/* Completes and checks the caller's options, and sets up the sampler that they describe. */
phylonn_status simulate_configure(phylonn_context *ctx, const phylonn_model *model,
                                  const phylonn_simulate_options *given,
                                  phylonn_simulate_options *options, tree_sampler *sampler);

/* Creates an empty table of true parameters, or empties `*truth` if it is not NULL. */
phylonn_status truth_begin(phylonn_context *ctx, const phylonn_model *model, phylonn_table **truth);

/* Appends one tree's row to such a table. table_status() reports any failure. */
void truth_add(phylonn_context *ctx, phylonn_table *truth, const phylonn_model *model,
               int64_t position, int64_t tips, int64_t species, const double *parameters);

#endif
