/* The status of each estimate, so that a number which is only the prior's is marked as such. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_STATUS_NOTE_H
#define PHYLONN_DIVERSIFICATION_METHODS_STATUS_NOTE_H

#include "diversification/methods/mle/mle.h"
#include "tree/chronogram.h"

typedef struct verdict {
    const char *status, *note;
} verdict;

/* One for each of the model's quantities. */
void judge_posterior(const model_definition *model, const prior_definition *prior,
                     const posterior_summary *summary, verdict *verdicts);

/* The same for a point estimate, which can only be possible or not. */
void judge_point(const model_definition *model, const prior_definition *prior,
                 const posterior_summary *summary, verdict *verdicts);

/* And for a maximum of the likelihood. */
void judge_maximum(const model_definition *model, const prior_axis *fixed, const mle_result *fit,
                   verdict *verdicts);

/* Add to `note` what, in the tree itself, could mislead any model. */
void note_hazards(phylonn_context *ctx, const chronogram *dated, text_buffer *note);

#endif
