/* Minimises a function within a box, without its derivatives. NLopt does the work. */
#ifndef PHYLONN_MATH_OPTIMIZER_H
#define PHYLONN_MATH_OPTIMIZER_H

#include "core/context.h"

/* The methods. The first three are local searches, and QUADRATIC (BOBYQA) fits quadratic models. */
typedef enum optimizer { QUADRATIC, SIMPLEX, SUBPLEX, EVOLUTIONARY } optimizer;

/* A function to minimise, and the settings of the search. Each array has `dimensions` numbers. */
typedef struct minimisation {
    optimizer method;
    int dimensions, most_evaluations;
    const double *low, *high;
    const double *first_steps, *last_steps; /* The search ends when its steps are this small. */
    /* Returns the value at `x`. It may set `*stops` to end the search. */
    double (*function)(void *user, const double *x, bool *stops);
    void *user;
} minimisation;

/* Searches from `x`, and leaves the best point there. `*has_ended` is false if the evaluations ran
 * out first. */
phylonn_status minimise(phylonn_context *ctx, const minimisation *problem, double *x,
                        bool *has_ended);

#endif
