/* The tables of true rates and true shifts, for a simulated tree whose lineages differ. */
#ifndef PHYLONN_DIVERSIFICATION_DATASET_TRUE_RATES_H
#define PHYLONN_DIVERSIFICATION_DATASET_TRUE_RATES_H

#include "diversification/models/simulation.h"
#include "table/table.h"

/* The tips that descend from a node of a genealogy. They have consecutive numbers, from 1. */
typedef struct tip_range {
    int32_t first, count;
} tip_range;

/* Scratch space, which is empty when it is all 0. */
typedef struct true_rates_scratch {
    tip_range *ranges;        /* One for each node of the genealogy. */
    int32_t *lineage_of_tips; /* In the order of the tips' numbers. */
} true_rates_scratch;

void true_rates_release(true_rates_scratch *scratch);

/* These two create an empty table, or empty `*table` if it is not NULL. */
phylonn_status true_tips_begin(phylonn_context *ctx, phylonn_table **table);
phylonn_status true_shifts_begin(phylonn_context *ctx, phylonn_table **table);

/* Appends the rows of an accepted run to each table that is not NULL. `position` numbers its tree,
 * and `age` is the crown age in the user's unit. The tips have the names that tree_number_tips()
 * gives to the run's tree. table_status() reports any failure of a table. */
phylonn_status true_rates_add(phylonn_context *ctx, const simulation *run, int64_t position,
                              double age, true_rates_scratch *scratch, phylonn_table *tips,
                              phylonn_table *shifts);

#endif
