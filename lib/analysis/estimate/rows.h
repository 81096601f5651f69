/* A fit as rows of `estimate`, and the columns that say what a result assumes. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_ROWS_H
#define PHYLONN_ANALYSIS_ESTIMATE_ROWS_H

#include "analysis/driver.h"
#include "analysis/estimate/plan.h"

/* The options that change a model's numbers without changing its name. */
enum { ASSUMED_CONDITION, ASSUMED_DEPENDENCE, ASSUMED_START, ASSUMED_DENSITY, ASSUMPTION_COUNT };

/* The columns that record those options. */
#define ASSUMPTION_COLUMNS                                                                         \
    {"condition", PHYLONN_TEXT}, {"dependence", PHYLONN_TEXT}, {"start", PHYLONN_TEXT},            \
    {                                                                                              \
        "density", PHYLONN_TEXT                                                                    \
    }

/* The cells of those columns. One is NULL where its option does not apply. */
typedef struct assumptions {
    const char *words[ASSUMPTION_COUNT];
} assumptions;

/* Returns those cells. Only a likelihood has a density, so that is left out unless the result
 * `uses_likelihood`. */
assumptions assumptions_of(const phylonn_model *model, likelihood_form form, bool uses_likelihood);

/* Adds the cells of ASSUMPTION_COLUMNS and NAME_COLUMN, which end a row about a model of a tree. */
void end_model_row(phylonn_context *ctx, phylonn_table *rows, assumptions made,
                   const tree_group *group);

/* The places of the columns of `estimate`, which `estimate_columns` names. */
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
    ESTIMATE_ASSUMPTIONS,
    ESTIMATE_NAME = ESTIMATE_ASSUMPTIONS + ASSUMPTION_COUNT,
    ESTIMATE_BRANCH, /* This column is there only if a model has results for nodes. */
};
enum { ESTIMATE_COLUMNS = ESTIMATE_BRANCH };

extern const table_column estimate_columns[];

/* Returns how many of those columns the rows of this plan have. */
int64_t estimate_column_count(const estimate_plan *plan);

/* Leaves the note of quantity `index` in `note`, and returns its status. */
row_status estimate_note(phylonn_context *ctx, const model_plan *entry, const fit_result *fit,
                         const tree_group *group, int index, text_buffer *note);

/* Adds a row for each of the model's quantities. `note` is scratch; check it and the table for
 * failure afterwards. */
void add_estimate_rows(phylonn_context *ctx, const estimate_plan *plan, const model_plan *entry,
                       const fit_result *fit, const tree_group *group, text_buffer *note,
                       phylonn_table *rows);

/* Adds a row for each node that the model has a result for. The fit must be the last one that used
 * `data`. A network's fit adds none. */
phylonn_status add_node_rows(phylonn_context *ctx, const estimate_plan *plan,
                             const model_plan *entry, const fit_result *fit,
                             const tree_group *group, likelihood *data, phylonn_table *rows);

#endif
