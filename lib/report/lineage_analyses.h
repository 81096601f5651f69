/* The analyses `shifts` and `traits` of a report, and which model a section leads with. */
#ifndef PHYLONN_REPORT_LINEAGE_ANALYSES_H
#define PHYLONN_REPORT_LINEAGE_ANALYSES_H

#include "analysis/compare/assessment.h"
#include "analysis/lineages/shifts.h"
#include "analysis/lineages/traits.h"

/* The plans of the two analyses, and their results for the last group. Zero it before use. */
typedef struct lineage_analyses {
    shifts_plan *shifts;
    traits_plan *traits; /* NULL unless the user gave a trait. */
    phylonn_table *shift_tables[SHIFT_TABLE_COUNT], *trait_tables[TRAIT_TABLE_COUNT];
    bool tried_shifts, tried_traits;
    bool has_shifts, has_traits; /* The analysis did not refuse the group. */
    model_checks checks;         /* Those of the average over the models of `shifts`. */
    bool leads;                  /* The section leads with `shifts`. */
    bool depends_on_trait;       /* `traits` finds that the rates depend on the trait. */
} lineage_analyses;

/* Checks the options, and makes the plans. Release `analyses` even if this fails. */
phylonn_status lineage_analyses_open(phylonn_context *ctx, const phylonn_compare_options *options,
                                     lineage_analyses *analyses);
void lineage_analyses_release(lineage_analyses *analyses);

/* Runs `shifts` if the models whose lineages are alike do not fit a group. It runs `traits` only if
 * the group gets a section, since only a section shows its result. */
phylonn_status analyse_lineages(phylonn_context *ctx, const assessment *whole, bool has_section,
                                lineage_analyses *analyses);

/* Returns whether both checks were made, and neither rejects the model. */
static inline bool passes_both(const model_checks *checks)
{
    return checks->timing_p > REJECTED_AT && checks->shape_p > REJECTED_AT;
}

/* The model that a section leads with. */
typedef struct leading_model {
    const char *name;  /* NULL if no model could be fitted. */
    row_status status; /* STATUS_OK if it was checked, and neither rejected nor confounded. */
} leading_model;

leading_model find_leading_model(const assessment *whole, const lineage_analyses *analyses);

/* These two read a cell by its column's name. A missing text is empty, and a missing number NaN. */
const char *text_in(const phylonn_table *rows, int64_t row, const char *column);
double number_in(const phylonn_table *rows, int64_t row, const char *column);

#endif
