/* What other layers need to know of `estimate`. */
#ifndef PHYLONN_ESTIMATOR_ESTIMATE_H
#define PHYLONN_ESTIMATOR_ESTIMATE_H

#include "core/context.h"

/* phylonn_estimate_stream(). If `species_by_order`, row i of a species table without keys is for
 * tree i. */
phylonn_status estimate_rows(phylonn_context *ctx, phylonn_reader *reader,
                             const phylonn_estimate_options *options, bool species_by_order,
                             phylonn_table_sink sink, void *user);

#endif
