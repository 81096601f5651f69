/* Gives each estimate its status, so that a number which says more about the prior or the search
 * than about the tree is marked as such. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_STATUSES_H
#define PHYLONN_DIVERSIFICATION_METHODS_STATUSES_H

#include "diversification/methods/summaries.h"
#include "table/row_status.h"

/* Sets a status and a note for each of the model's quantities, from a posterior. */
void judge_posterior(const phylonn_model *model, const prior_definition *prior,
                     const posterior_summary *summary, status_note *notes);

/* Does the same for a point estimate, of which it can only say whether it is possible. */
void judge_point(const phylonn_model *model, const prior_definition *prior,
                 const posterior_summary *summary, status_note *notes);

/* Does the same for a maximum of the likelihood. */
void judge_maximum(const phylonn_model *model, const prior_axis *fixed, const mle_result *fit,
                   status_note *notes);

/* Adds to `note` any feature of the tree itself that could mislead every model. */
void note_hazards(phylonn_context *ctx, const chronogram *dated, text_buffer *note);

#endif
