/* One model's answer for one tree, by whichever method the plan says. */
#ifndef PHYLONN_ANALYSIS_ESTIMATE_ANSWER_H
#define PHYLONN_ANALYSIS_ESTIMATE_ANSWER_H

#include "analysis/estimate/plan.h"
#include "diversification/methods/network/inference.h"
#include "diversification/methods/posterior/exact.h"
#include "diversification/methods/status_note.h"

typedef struct answer {
    estimate_method method; /* the one used */
    verdict refusal;        /* its status is NULL if there are numbers */
    double age;             /* of the start, which the rates are per */
    double estimates[MAX_QUANTITIES];
    interval intervals[MAX_QUANTITIES];
    verdict verdicts[MAX_QUANTITIES];
    const char *remark;                          /* on the method, or NULL */
    double loglik, aic, effective, log_marginal; /* NaN where the method has none */
} answer;

/* One thread's. Start from {0}. After an exact posterior, `prior` and `exact` hold its draws. */
typedef struct answer_scratch {
    likelihood data;
    prior_definition prior;
    exact_scratch exact;
    char refusal[MESSAGE_SIZE];
} answer_scratch;

void answer_scratch_release(answer_scratch *scratch);

/* `guess` is what the analysis's network made of the clade, or NULL if it has none. */
phylonn_status answer_clade(phylonn_context *ctx, const estimate_plan *plan, const analysis *one,
                            const clade *subject, const inference *guess, answer_scratch *scratch,
                            answer *out);

#endif
