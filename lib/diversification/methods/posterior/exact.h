/* The posterior under the exact likelihood, by adaptive importance sampling on fixed quasi-random
 * points. Each draw is weighted against all the proposals used, so that none is wasted (Cornuet,
 * Marin, Mira and Robert 2012). */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_EXACT_H
#define PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_EXACT_H

#include "diversification/methods/method.h"
#include "math/gaussians.h"

enum { LEAST_SAMPLES = 500, USUAL_SAMPLES_OUT = 1000, MOST_SAMPLES = 1000000 };

typedef struct exact_request {
    const phylonn_model *model;
    const prior_definition *prior;
    const network_guess *guess; /* What a network that has this prior made of the clade, or NULL. */
    int64_t samples;            /* effective; 0 for LEAST_SAMPLES, and more while they are cheap */
    double level;
    double work_limit;
} exact_request;

typedef struct exact_result {
    double effective;    /* 0 if the tree is impossible under the prior, and then nothing is set */
    double log_marginal; /* without the likelihood's offset */
    posterior_summary summary;
} exact_result;

typedef struct exact_draw {

    double loglik;
    double density; /* of the proposals, each times its draws, over the prior's */
    double weight;  /* the largest is 1 */
} exact_draw;

/* Start from {0}. After a posterior, it holds the draws. */
typedef struct exact_scratch {
    exact_draw *draws;
    int64_t count;
    double *probits; /* Each draw's place, with a number for each parameter that is not fixed. */
    gaussian_list standard; /* The prior, which is one standard normal over the probits. */
    gaussian_list proposal; /* The mixture that the next draws come from. */
    gaussian_list used;     /* Every Gaussian drawn from so far, weighted by its number of draws. */
    weighted_point *points;
    draw_set summarised;
} exact_scratch;

/* Frees what an exact_scratch points to. */
void exact_scratch_release(void *scratch);

/* PHYLONN_ERR_LIMIT, without a message, once the account passes `work_limit`; PHYLONN_ERR_NUMERIC
 * if there is no answer to vouch for. */
phylonn_status exact_posterior(phylonn_context *ctx, const exact_request *request, likelihood *data,
                               exact_scratch *scratch, exact_result *result);

/* Gives the parameters of draw `index` of the last posterior. */
void exact_parameters(const exact_scratch *scratch, int64_t index, double *parameters);

/* Choose `count` draws by their weights, in a shuffled order. */
void exact_resample(const exact_scratch *scratch, int64_t count, int64_t *chosen);

#endif
