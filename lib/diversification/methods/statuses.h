/* The status of each estimate, so that a number which is only the prior's is marked as such. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_STATUSES_H
#define PHYLONN_DIVERSIFICATION_METHODS_STATUSES_H

#include "diversification/methods/summaries.h"
#include "table/row_status.h"

/* One for each of the model's quantities. */
void judge_posterior(const phylonn_model *model, const prior_definition *prior,
                     const posterior_summary *summary, status_note *notes);

/* The same for a point estimate, which can only be possible or not. */
void judge_point(const phylonn_model *model, const prior_definition *prior,
                 const posterior_summary *summary, status_note *notes);

/* And for a maximum of the likelihood. */
void judge_maximum(const phylonn_model *model, const prior_axis *fixed, const mle_result *fit,
                   status_note *notes);

/* Add to `note` what, in the tree itself, could mislead any model. */
void note_hazards(phylonn_context *ctx, const chronogram *dated, text_buffer *note);

#endif
