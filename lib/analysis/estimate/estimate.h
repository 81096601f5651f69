/* The analysis `estimate`, for `evaluate` to build on. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_ESTIMATE_H
#define PHYLONN_ANALYSIS_ESTIMATE_ESTIMATE_H

#include "core/context.h"

/* Does the work of phylonn_estimate_stream(), for which `truth` is NULL. Trees that have a truth
 * were simulated, so each of their tips is a species, however young. Their fit is not checked. If
 * `truth` is also the table of species and has no keys, its row i is for tree i. */
phylonn_status estimate_rows(phylonn_context *ctx, phylonn_reader *reader,
                             const phylonn_estimate_options *options, const phylonn_table *truth,
                             phylonn_table_sink sink, void *user);

#endif
