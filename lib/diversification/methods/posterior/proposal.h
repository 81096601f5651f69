/* A mixture of Gaussians to draw from, over the probits of a prior's cube. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_PROPOSAL_H
#define PHYLONN_DIVERSIFICATION_METHODS_POSTERIOR_PROPOSAL_H

#include "diversification/models/search.h"
#include "kernels.h"

/* With d = z - mean, the normals are precision[i] (d[i] + the sum of coupling[i][j] d[j], j < i).
 */
typedef struct gaussian {
    double weight;
    double mean[MAX_FITTED], precision[MAX_FITTED], coupling[MAX_FITTED][MAX_FITTED];
} gaussian;

typedef struct proposal {
    int dimensions, count;
    gaussian parts[MIXTURE_MAX_COMPONENTS]; /* their weights sum to 1 */
} proposal;

typedef struct weighted_point {
    double z[MAX_FITTED];
    double weight;
} weighted_point;

/* The prior itself, with weight 1. */
gaussian gaussian_standard(void);

/* Times the weight, and without the powers of 2 pi. */
double gaussian_density(const gaussian *g, int dimensions, const double *z);

/* Point `index`, from 1, of a quasi-random sequence. */
void gaussian_draw(const gaussian *g, int dimensions, int64_t index, double *z);

/* From a network's outputs. False if they are not finite. */
bool proposal_from_network(const float *outputs, mixture_shape shape, proposal *out);

/* Fit `out->count` parts to points whose weights sum to their effective number, by expectation and
 * maximisation. */
void proposal_fit(const weighted_point *points, int64_t count, proposal *out);

#endif
