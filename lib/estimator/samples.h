/* The table of draws from exact posteriors. */
#ifndef PHYLONN_ESTIMATOR_SAMPLES_H
#define PHYLONN_ESTIMATOR_SAMPLES_H

#include "estimator/answer.h"

enum { MAX_SAMPLE_COLUMNS = 4 + MAX_ANALYSES * MAX_FITTED };

/* `file`, `tree`, `model`, `sample`, and each parameter of any of the models. Gives their number.
 */
int64_t sample_columns(const estimate_plan *plan, table_column columns[MAX_SAMPLE_COLUMNS]);

/* Add equally weighted draws of the posterior that is in `scratch`. */
phylonn_status add_samples(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                           const stream_entry *entry, const answer_scratch *scratch,
                           phylonn_table *rows);

#endif
