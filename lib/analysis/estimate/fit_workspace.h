/* One thread's means of answering clades one at a time, with the draws behind each answer. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_FIT_WORKSPACE_H
#define PHYLONN_ANALYSIS_ESTIMATE_FIT_WORKSPACE_H

#include "analysis/estimate/answer.h"

/* Start from {0}. Every plan that it is given must have the same networks in the same order. */
typedef struct analyst {
    inference_scratch workspaces[MAX_ANALYSES];
    inference guess;
    answer_scratch answers;
    const draw_set *draws; /* of the last answer, if that was a posterior; otherwise NULL */
} analyst;

void analyst_release(analyst *worker);

/* The answer of the plan's analysis `index`. Its texts last until the next. */
phylonn_status analyst_answer(phylonn_context *ctx, const estimate_plan *plan, int64_t index,
                              const clade *subject, analyst *worker, answer *out);

#endif
