/* Adaptive importance sampling of a posterior whose prior is a standard normal. Each round draws
 * from a mixture of Gaussians that was fitted to the rounds before it. Every draw is weighed
 * against all the proposals used, so that none is wasted (Cornuet, Marin, Mira and Robert 2012). */
#ifndef PHYLONN_MATH_IMPORTANCE_H
#define PHYLONN_MATH_IMPORTANCE_H

#include "math/gaussians.h"

/* One draw of the sampler. */
typedef struct importance_draw {
    double loglik;
    /* The sum of each proposal's density times its draws, over the prior's density. */
    double density;
    double weight; /* The importance weight, scaled so that the largest is 1. */
} importance_draw;

/* The draws of a posterior. It is empty when it is all 0, and can be used many times. */
typedef struct importance_sample {
    importance_draw *draws;
    int64_t count;
    double effective;       /* The draws' effective number. It is 0 if none was possible. */
    double log_total;       /* The log of their summed weights, which is the marginal likelihood. */
    double *probits;        /* Each draw's place, with a number for each dimension. */
    gaussian_list standard; /* The prior. */
    gaussian_list proposal; /* The mixture that the next draws come from. */
    gaussian_list used;     /* Every Gaussian drawn from so far, weighted by its number of draws. */
    weighted_point *points; /* The draws to which the proposal is fitted. */
} importance_sample;

void importance_release(importance_sample *sample);

/* The likelihood to sample, and the schedule of the rounds. */
typedef struct importance_target {
    /* Sets `loglik` of the draws from `first` on, which is -INFINITY at an impossible point. */
    phylonn_status (*weigh)(phylonn_context *ctx, void *user, importance_sample *sample,
                            int64_t first);
    /* Returns the effective number of draws at which to stop, given the number so far. */
    double (*wanted)(void *user, double effective);
    void *user;
    bool is_trusted;                 /* The first proposal is known to miss no mode. */
    double first_round, least_round; /* Numbers of draws. */
    /* The shares of the draws that come from the prior, in the first round and after it. */
    double first_prior_share, prior_share;
} importance_target;

/* Empties the sample. The caller may then fill `proposal`, or else the first draws are from the
 * prior. */
phylonn_status importance_begin(phylonn_context *ctx, int64_t dimensions,
                                importance_sample *sample);

/* Draws until the target has enough. Fails with PHYLONN_ERR_NUMERIC if that takes too many rounds.
 */
phylonn_status importance_run(phylonn_context *ctx, const importance_target *target,
                              importance_sample *sample);

static inline double *importance_probits(const importance_sample *sample, int64_t draw)
{
    return sample->probits + draw * sample->proposal.dimensions;
}

/* Returns whether a draw lies so far out in the prior's tails that it needs no likelihood. */
bool importance_is_remote(const importance_sample *sample, int64_t draw);

/* Chooses `count` draws by their weights, and writes their indices in a shuffled order. */
void importance_resample(const importance_sample *sample, int64_t count, int64_t *chosen);

#endif
