/* The table of draws from exact posteriors. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_SAMPLES_H
#define PHYLONN_ANALYSIS_ESTIMATE_SAMPLES_H

#include "analysis/estimate/rows.h"

enum { MAX_SAMPLE_COLUMNS = 4 + MAX_ANALYSES * MAX_FITTED + ASSUMPTION_COUNT + 1 };

/* `file`, `tree`, `model`, `sample`, each parameter of any of the models, the assumptions and
 * `name`. Gives their number. */
int64_t sample_columns(const estimate_plan *plan, table_column columns[MAX_SAMPLE_COLUMNS]);

/* Add equally weighted draws of the posterior that is in `scratch`. */
phylonn_status add_samples(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                           const stream_entry *entry, const answer_scratch *scratch,
                           phylonn_table *rows);

#endif
