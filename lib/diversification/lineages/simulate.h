/* The simulator of the state-dependent process. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_SIMULATE_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_SIMULATE_H

#include "diversification/lineages/rates.h"
#include "diversification/models/simulation.h"

/* Simulates one clade at these rates, as a model's `simulate` does. It reads neither the run's
 * model nor its parameters. Each species is sampled with the chance `sampling`. An accepted run has
 * `joins` and `lineages`. If a clade is too large, `tips` and `species` are only lower bounds. */
phylonn_status simulate_states(phylonn_context *ctx, simulation *run, state_grid grid,
                               const state_rates *rates);

/* A jump that one lineage makes at a given age, besides those that happen by chance. */
typedef struct given_jump {
    double age;
    int classes; /* How many classes it moves up, which may be negative. With 0 there is none. */
} given_jump;

/* Does the same with such a jump, which the run's `lineages` do not show. */
phylonn_status simulate_states_with_jump(phylonn_context *ctx, simulation *run, state_grid grid,
                                         const state_rates *rates, given_jump given);

#endif
