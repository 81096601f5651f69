/* The posterior under the exact likelihood, by adaptive importance sampling on fixed quasi-random
 * points. Each draw is weighted against all the proposals used, so that none is wasted (Cornuet,
 * Marin, Mira and Robert 2012). */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_EXACT_H
#define PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_EXACT_H

#include "diversification/methods/method.h"
#include "math/gaussians.h"

/* Effective numbers of draws: the least, and the default when draws are written out. */
enum { LEAST_SAMPLES = 500, USUAL_SAMPLES_OUT = 1000 };

/* One draw of the sampler. */
typedef struct exact_draw {
    double loglik;
    /* The sum of each proposal's density times its draws, over the prior's density. */
    double density;
    double weight; /* The importance weight, scaled so that the largest is 1. */
} exact_draw;

/* The sampler's memory, which holds the draws of the last posterior. It is empty when it is all
 * 0. */
typedef struct exact_scratch {
    exact_draw *draws;
    int64_t count;
    double *probits; /* Each draw's place, with a number for each parameter that is not fixed. */
    gaussian_list standard; /* The prior, which is one standard normal over the probits. */
    gaussian_list proposal; /* The mixture that the next draws come from. */
    gaussian_list used;     /* Every Gaussian drawn from so far, weighted by its number of draws. */
    weighted_point *points; /* The draws to which the proposal is fitted. */
    draw_set summarised;    /* The draws whose weight is not negligible. */
} exact_scratch;

/* Samples the posterior of the clade in `scratch->data` under `scratch->prior`, and fills the
 * result. `samples` is the effective number of draws to reach. With 0 it is LEAST_SAMPLES, or more
 * if they are cheap. Fails with PHYLONN_ERR_NUMERIC if no reliable answer is found, and with
 * PHYLONN_ERR_LIMIT if the work is far over the budget or the prior cannot give the clade. */
phylonn_status exact_posterior(phylonn_context *ctx, const fit_request *request, int64_t samples,
                               fit_scratch *scratch, fit_result *result);

/* Gives the parameters of draw `index` of the last posterior. */
void exact_parameters(const exact_scratch *scratch, int64_t index, double *parameters);

/* Chooses `count` draws by their weights, and writes their indices in a shuffled order. */
void exact_resample(const exact_scratch *scratch, int64_t count, int64_t *chosen);

#endif
