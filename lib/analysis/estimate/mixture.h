/* The pooled posterior of a group, which is an even mixture of those of its members. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_MIXTURE_H
#define PHYLONN_ANALYSIS_ESTIMATE_MIXTURE_H

#include "analysis/estimate/fit_workspace.h"

/* One member's posterior under one model, with equally weighted draws. Zero it before use. */
typedef struct member_posterior {
    fit_result found;
    text_buffer refusal; /* Why there is no posterior. */
    prior_definition prior;
    /* A row for each draw: the quantities per crown age, and then the point of the prior's cube. */
    float *draws;
    int64_t count; /* The number of draws, which is 0 if the member was refused. */
} member_posterior;

/* Returns whether `part` is too large a share of the members or replicates to pass over. */
static inline bool is_over_5_percent(int64_t part, int64_t whole)
{
    return 20 * part > whole;
}

/* Returns the number of values in the row of one draw. */
static inline int64_t draw_width(const phylonn_model *model)
{
    return quantity_count(model) + model->parameter_count;
}

void member_posterior_release(member_posterior *posterior);

/* Finds a member's posterior under the plan's model `index`, within its share of the group's
 * budget. */
phylonn_status member_posterior_find(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                                     const tree_group_member *member, fit_workspace *fits,
                                     member_posterior *out);

/* Packs or unpacks all that pooled_add() reads of a posterior. */
void serialize_posterior(serializer *bytes, const phylonn_model *model,
                         member_posterior *posterior);

/* The mixture of the members that have been added so far. Zero it before use. */
typedef struct pooled_posterior {
    fit_result found; /* The pooled estimates, once the last member is in. */
    prior_definition prior;
    draw_set draws;            /* Their rates are per `found.age`. */
    float *ages;               /* The age of each draw's own tree, divided by `found.age`. */
    int64_t answered, exact;   /* The members that have a posterior, and an exact one. */
    int64_t plain;             /* The members whose posterior takes the tree as flawless. */
    row_status refusal_status; /* That of the first member without a posterior. */
    text_buffer refusal, remark;
} pooled_posterior;

void pooled_release(pooled_posterior *pool);

/* Adds a member's posterior. Members must come in order: the first starts a new mixture, and the
 * last completes `found`. */
phylonn_status pooled_add(phylonn_context *ctx, const model_plan *entry,
                          const tree_group_member *member, const member_posterior *posterior,
                          double level, pooled_posterior *pool);

#endif
