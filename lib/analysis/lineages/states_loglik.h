/* The analysis `loglik` for the model "states", whose parameters depend on its number of states. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_STATES_LOGLIK_H
#define PHYLONN_ANALYSIS_LINEAGES_STATES_LOGLIK_H

#include "core/context.h"

#define STATES_MODEL "states"

/* Works as phylonn_loglik_stream() does, with options that are already checked. */
phylonn_status states_loglik_stream(phylonn_context *ctx, phylonn_reader *reader,
                                    const phylonn_loglik_options *options, phylonn_table_sink sink,
                                    void *user);

#endif
