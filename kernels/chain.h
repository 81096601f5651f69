/* Chains of counts that rise and fall by one, as in the diversity-dependent likelihood. */
#ifndef PHYLONN_KERNELS_CHAIN_H
#define PHYLONN_KERNELS_CHAIN_H

#include "portable.h"

enum { CHAIN_BLOCK = 8 };

/* Weights Q[n] of n hidden species beside `lineages`, held as ratio[n] = Q[n] / Q[n - 1], since
 * they span more than a double can. A step works on each weight over its value at the start.
 * Arrays are aligned to a cache line (the rates need not be), and hold finite numbers for a block
 * past the last that has a state. */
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

/* No series can end sooner. */
KERNEL_INLINE int64_t chain_least_terms(const chain_step *step)
{
    double jumps = step->rate * step->duration;
    int64_t usual = (int64_t)(jumps + 3 * sqrt(jumps)) + 2, fresh = step->count - step->reached;
    return usual > fresh ? usual : fresh;
}

/* Past this a series has overflowed, or holds a NaN. */
KERNEL_INLINE int64_t chain_most_terms(const chain_step *step)
{
    return 2 * step->count + 3000;
}

enum { TRANSFORM_NODES = 32 };

/* The rates at which a state rises, falls, and ends the chain. */
typedef struct chain_state {
    double up, down, lost;
} chain_state;

#endif
