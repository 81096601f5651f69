/* The rates of the state-dependent birth-death process, which docs/lineage-models.md describes.
 *
 * A lineage's state pairs a state of a trait with a hidden class. The classes lie on a grid of log
 * rates, and the root is in the middle one. Time is measured in crown ages. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_RATES_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_RATES_H

#include "states.h"

#include <math.h>

/* The states of a process. Without a trait, `traits` is 1. */
typedef struct state_grid {
    int traits, classes;
    double step; /* The difference in log speciation rate between neighbouring classes. */
} state_grid;

/* The parameters of a process, as they are today. */
typedef struct state_rates {
    double lambda[MOST_TRAIT_STATES], mu[MOST_TRAIT_STATES]; /* Those of the middle class. */
    double q[MOST_TRAIT_STATES][MOST_TRAIT_STATES];          /* From and to; the diagonal is 0. */
    double jump;     /* The rate at which a lineage draws a class afresh. */
    double spread;   /* The standard deviation of the log rate that it draws. */
    double drift;    /* The variance that small steps add to the log rate in a unit of time. */
    double coupling; /* At 1 all classes have one turnover, and at 0 one extinction rate. */
    double trend;    /* Every rate is multiplied by exp(trend x age). */
} state_rates;

/* Returns the log of a class's speciation rate over that of the middle class. */
static inline double class_offset(state_grid grid, int class_index)
{
    return (class_index - (grid.classes - 1) / 2.0) * grid.step;
}

/* These two return today's rates of speciation and extinction in one state. */
static inline double class_lambda(state_grid grid, const state_rates *rates, int trait,
                                  int class_index)
{
    return rates->lambda[trait] * exp(class_offset(grid, class_index));
}

static inline double class_mu(state_grid grid, const state_rates *rates, int trait, int class_index)
{
    return rates->mu[trait] * exp(rates->coupling * class_offset(grid, class_index));
}

/* Fills `chances` with the chance that a jump lands in each class. */
static inline void jump_chances(state_grid grid, double spread, double *chances)
{
    double total = 0;
    for (int k = 0; k < grid.classes; k++) {
        const double offset = class_offset(grid, k);
        chances[k] = offset == 0 ? 1 : exp(-offset * offset / (2 * spread * spread));
        total += chances[k];
    }
    for (int k = 0; k < grid.classes; k++) chances[k] /= total;
}

/* Returns the rate of a step to the next faster class if `direction` is 1, or to the next slower
 * one if it is -1. Steps down are a little more common, so that the mean rate stays the same. */
static inline double drift_rate(state_grid grid, double drift, int direction)
{
    return drift * (1 - direction * grid.step / 2) / (2 * grid.step * grid.step);
}

/* Returns an age on the clock of the process, which is the time that it would take at today's rates
 * to have as many events. */
static inline double clock_age(double trend, double age)
{
    return trend == 0 ? age : expm1(trend * age) / trend;
}

#endif
