/* `estimate` over a sample of trees, or a range of species counts. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_POOLED_H
#define PHYLONN_ANALYSIS_ESTIMATE_POOLED_H

#include "analysis/estimate/plan.h"

phylonn_status estimate_pooled(phylonn_context *ctx, phylonn_reader *reader,
                               const estimate_plan *plan, phylonn_table_sink sink, void *user);

#endif
