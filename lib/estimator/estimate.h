/* What other layers need to know of `estimate`. */
#ifndef PHYLONN_ESTIMATOR_ESTIMATE_H
#define PHYLONN_ESTIMATOR_ESTIMATE_H

#include "core/context.h"

enum {
    ESTIMATE_FILE,
    ESTIMATE_TREE,
    ESTIMATE_TIPS,
    ESTIMATE_SPECIES,
    ESTIMATE_CROWN_AGE,
    ESTIMATE_MODEL,
    ESTIMATE_METHOD,
    ESTIMATE_PARAMETER,
    ESTIMATE_VALUE,
    ESTIMATE_LOWER,
    ESTIMATE_UPPER,
    ESTIMATE_STATUS,
    ESTIMATE_NOTE,
    ESTIMATE_LOGLIK,
    ESTIMATE_AIC,
    ESTIMATE_ESS,
    ESTIMATE_LOG_MARGINAL,
    ESTIMATE_COLUMNS,
};

/* The caller's options, which may be NULL or older, completed with the defaults. */
phylonn_status estimate_options_import(phylonn_context *ctx, const phylonn_estimate_options *given,
                                       phylonn_estimate_options *own);

/* phylonn_estimate_stream(). If `species_by_order`, row i of a species table without keys is for
 * tree i. */
phylonn_status estimate_rows(phylonn_context *ctx, phylonn_reader *reader,
                             const phylonn_estimate_options *options, bool species_by_order,
                             phylonn_table_sink sink, void *user);

#endif
