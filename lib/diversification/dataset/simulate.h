/* What datasets in files share with those that are simulated to memory or to Newick. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_SIMULATE_H
#define PHYLONN_DIVERSIFICATION_DATASET_SIMULATE_H

#include "diversification/models/sampler.h"
#include "table/table.h"

/* Complete the caller's options, check them, and make their sampler. */
phylonn_status simulate_configure(phylonn_context *ctx, const phylonn_model *model,
                                  const phylonn_simulate_options *given,
                                  phylonn_simulate_options *options, tree_sampler *sampler);

/* The run's parameters, for a tree of that crown age. */
void parameters_at_age(const simulation *run, double age, double *parameters);

/* Create `*truth`, or empty it. */
phylonn_status truth_begin(phylonn_context *ctx, const phylonn_model *model, phylonn_table **truth);
void truth_add(phylonn_context *ctx, phylonn_table *truth, const phylonn_model *model,
               int64_t position, int64_t tips, int64_t species, const double *parameters);

#endif
