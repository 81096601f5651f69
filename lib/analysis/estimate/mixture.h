/* A posterior that is an even mixture of those of a subject's cases. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_MIXTURE_H
#define PHYLONN_ANALYSIS_ESTIMATE_MIXTURE_H

#include "analysis/estimate/fit_workspace.h"
#include "analysis/group_members.h"

/* One case's answer, with equally weighted draws. Start from {0}. */
typedef struct case_posterior {
    fit_result found;
    text_buffer refusal;
    prior_definition prior;
    /* A row for each draw: the quantities per crown age, and then the point of the prior's cube. */
    float *draws;
    int64_t count; /* 0 if it was refused */
} case_posterior;

static inline int64_t draw_width(const phylonn_model *model)
{
    return quantity_count(model) + model->parameter_count;
}

void case_posterior_release(case_posterior *posterior);

/* The plan's budget is shared among the cases. It takes `least` draws, or more where the mixture
 * needs them. */
phylonn_status case_posterior_find(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                   const one_case *c, int64_t least, fit_workspace *worker,
                                   case_posterior *out);

/* Start from {0}. */
typedef struct pooled_posterior {
    fit_result found; /* once the last case is in */
    prior_definition prior;
    draw_set draws; /* rates are per `found.age` */
    float *ages;    /* of each draw's own tree, over `found.age` */
    int64_t answered, exact;
    status_note refusal;
    text_buffer refusal_text, remark;
} pooled_posterior;

void pooled_release(pooled_posterior *pool);

/* Cases come in order; the first starts afresh. */
phylonn_status pooled_add(phylonn_context *ctx, const model_plan *one, const one_case *c,
                          const case_posterior *posterior, double level, pooled_posterior *pool);

#endif
