/* The table of draws from exact posteriors. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_SAMPLES_H
#define PHYLONN_ANALYSIS_ESTIMATE_SAMPLES_H

#include "analysis/estimate/rows.h"

/* Lists the columns of the table, which has one for each parameter of any of the plan's models.
 * The caller frees `*out`. */
phylonn_status sample_columns(phylonn_context *ctx, const estimate_plan *plan, table_column **out,
                              int64_t *column_count);

/* Adds a row for each of the draws that the user asked for, from the last posterior in `scratch`.
 */
phylonn_status add_samples(phylonn_context *ctx, const estimate_plan *plan, const tree_group *group,
                           const fit_scratch *scratch, phylonn_table *rows);

#endif
