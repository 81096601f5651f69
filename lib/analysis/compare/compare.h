/* The analysis `compare`, for `report` to build on. */
#ifndef PHYLONN_ANALYSIS_COMPARE_COMPARE_H
#define PHYLONN_ANALYSIS_COMPARE_COMPARE_H

#include "analysis/compare/assessment.h"

/* The receivers of a comparison. Either function may be NULL. */
typedef struct comparison_sinks {
    phylonn_table_sink rows;
    void *rows_user;
    phylonn_status (*assessments)(phylonn_context *ctx, void *user, const assessment *whole);
    void *assessments_user;
} comparison_sinks;

/* Assesses each group of a reader's trees, and passes on its assessment and then its rows. */
phylonn_status compare_groups(phylonn_context *ctx, phylonn_reader *reader, comparison_plan *plan,
                              pooling_rule rule, comparison_sinks sinks);

#endif
