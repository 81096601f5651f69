/* The rates of the state-dependent process as users write them, such as lambda0=0.3,q01=0.08. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_POINT_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_POINT_H

#include "core/context.h"
#include "diversification/lineages/rates.h"

enum { RATE_NAME_SIZE = 16, MOST_NAMED_RATES = MOST_TRAIT_STATES * (MOST_TRAIT_STATES + 1) + 5 };

/* Returns how many named values a process of this grid has. */
int named_rate_count(state_grid grid);

/* Returns value number `index` of a point, and writes its name unless `name` is NULL. The order is
 * each lambda, each mu, each q, those of the hidden classes if there are any, and the trend. */
double *named_rate(state_grid grid, state_rates *point, int index, char name[RATE_NAME_SIZE]);

/* Reads the list that starts at `*text` and ends at a semicolon, and moves `*text` past that, or to
 * NULL at its end. A value that is not given is NaN. `lambda` and `mu` without a number set those
 * of all states. `*traits` is raised to the number of states that the names need. */
phylonn_status rates_parse(phylonn_context *ctx, const char **text, state_rates *point,
                           int *traits);

/* Gives the usual values to the parameters that have them. Fails if any other is NaN, or if the
 * point has values that the grid has no use for. */
phylonn_status rates_complete(phylonn_context *ctx, state_grid grid, state_rates *point);

/* Returns a point with its rates multiplied by `factor`. */
state_rates rates_scaled(state_grid grid, const state_rates *point, double factor);

#endif
