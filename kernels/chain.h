/* Chains of counts that rise and fall by one, as in the diversity-dependent likelihood. */
#ifndef PHYLONN_KERNELS_CHAIN_H
#define PHYLONN_KERNELS_CHAIN_H

#include "portable.h"

/* The number of states that a tuned kernel may take at once. */
enum { CHAIN_BLOCK = 8 };

/* A step in time of the weights Q[n] of n hidden species beside `lineages` visible ones. The
 * weights span more than a double can, so they are held as ratio[n] = Q[n] / Q[n - 1], and the step
 * works on each weight over its value at the start. The arrays are aligned to a cache line (the
 * rates need not be), and hold finite numbers for a block past the last that has a state. */
typedef struct chain_step {
    const double *birth, *death; /* per lineage, with n hidden; birth[-1] is read */
    double lineages;
    int64_t count;
    int64_t reached; /* states from here on start with no weight, and their ratios are a guess */
    double *ratio;
    double *below, *stay, *above; /* the matrix, with `rate` added so that nothing is negative */
    double *term, *sum;
    double rate; /* no state is left faster */
    double duration, tolerance;
    double least_growth, most_growth; /* of the log weights of the states reached */
} chain_step;

/* Returns the number of terms before which a step's series is never taken to have converged. */
KERNEL_INLINE int64_t chain_least_terms(const chain_step *step)
{
    double jumps = step->rate * step->duration;
    int64_t usual = (int64_t)(jumps + 3 * sqrt(jumps)) + 2; /* the bulk of a Poisson distribution */
    int64_t fresh = step->count - step->reached;            /* each term reaches one more state */
    return usual > fresh ? usual : fresh;
}

/* Returns the number of terms past which a series must have overflowed, or hold a NaN. */
KERNEL_INLINE int64_t chain_most_terms(const chain_step *step)
{
    return 2 * step->count + 3000;
}

/* The number of points at which one call evaluates a Laplace transform. */
enum { TRANSFORM_NODES = 32 };

/* The rates at which a state rises, falls, and ends the chain. */
typedef struct chain_state {
    double up, down, lost;
} chain_state;

#endif
