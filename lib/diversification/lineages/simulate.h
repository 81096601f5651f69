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

#endif
