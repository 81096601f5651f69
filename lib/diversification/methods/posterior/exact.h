/* The exact posterior of a model, by the importance sampler of math/importance.h. It works on the
 * probits of the prior's unit cube, and starts from a network's guess if there is one. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_EXACT_H
#define PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_EXACT_H

#include "diversification/methods/method.h"
#include "math/importance.h"

/* Effective numbers of draws: the least, and the default when draws are written out. */
enum { LEAST_SAMPLES = 500, USUAL_SAMPLES_OUT = 1000 };

/* The sampler's memory, which holds the draws of the last posterior. It is empty when it is all
 * 0. */
typedef struct exact_scratch {
    importance_sample sample;
    draw_set summarised; /* The draws whose weight is not negligible. */
} exact_scratch;

/* Samples the posterior of the clade in `scratch->data` under `scratch->prior`, and fills the
 * result. `samples` is the effective number of draws to reach. With 0 it is LEAST_SAMPLES, or more
 * if they are cheap. Fails with PHYLONN_ERR_NUMERIC if no reliable answer is found, and with
 * PHYLONN_ERR_LIMIT if the work is far over the budget or the prior cannot give the clade. */
phylonn_status exact_posterior(phylonn_context *ctx, const fit_request *request, int64_t samples,
                               fit_scratch *scratch, fit_result *result);

/* Gives the parameters of draw `index` of the last posterior. */
void exact_parameters(const exact_scratch *scratch, int64_t index, double *parameters);

#endif
