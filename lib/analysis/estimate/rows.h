/* A fit as rows of the tables of `estimate`, and the cells that say what a result assumes. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_ROWS_H
#define PHYLONN_ANALYSIS_ESTIMATE_ROWS_H

#include "analysis/driver.h"
#include "analysis/estimate/answer.h"

/* The number of ASSUMPTION_COLUMNS. */
enum { ASSUMPTION_COUNT = 4 };

/* Adds the cells of ASSUMPTION_COLUMNS and NAME_COLUMN, which end a row about a model of a tree. An
 * assumption that does not apply is missing, as the density is unless the result `uses_likelihood`.
 */
void end_model_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group,
                   const phylonn_model *model, likelihood_form form, bool uses_likelihood);

/* Describes the table of a plan's estimates. */
table_destination estimate_table(const estimate_plan *plan, phylonn_table_sink sink, void *user);

/* Leaves the note of quantity `index` in `note`, and returns its status. */
row_status estimate_note(phylonn_context *ctx, const model_plan *entry, const fit_result *fit,
                         const tree_group *group, int index, text_buffer *note);

/* Adds a row for each quantity of one of an answer's models. The first row of the answer gets its
 * verdict. `note` is scratch; check it and the table for failure afterwards. */
void add_estimate_rows(phylonn_context *ctx, const group_answer *answer,
                       const model_standing *model, text_buffer *note, phylonn_table *rows);

/* Adds a row for each node that the model has a result for. The fit must be the last one that used
 * `data`. A network's fit adds none. */
phylonn_status add_node_rows(phylonn_context *ctx, const group_answer *answer,
                             const model_standing *model, likelihood *data, phylonn_table *rows);

/* Describes the table of draws from exact posteriors, which has a column for each parameter of any
 * of the plan's models. The caller frees the columns. */
phylonn_status sample_table(phylonn_context *ctx, const estimate_plan *plan,
                            table_destination *out);

/* Adds a row for each of the draws that the user asked for, from the last posterior in `scratch`.
 */
phylonn_status add_samples(phylonn_context *ctx, const estimate_plan *plan, const tree_group *group,
                           const fit_scratch *scratch, phylonn_table *rows);

#endif
