/* The analysis `traits` of one group of trees. Its functions work like those of shifts.h. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_TRAITS_H
#define PHYLONN_ANALYSIS_LINEAGES_TRAITS_H

#include "analysis/lineages/findings.h"
#include "analysis/tree_group.h"

typedef struct traits_plan traits_plan;

phylonn_status traits_plan_open(phylonn_context *ctx, const phylonn_traits_options *options,
                                traits_plan **out);
void traits_plan_free(traits_plan *plan);

phylonn_status traits_table_reuse(phylonn_context *ctx, int which, phylonn_table **table);

phylonn_status traits_add_rows(phylonn_context *ctx, const traits_plan *plan,
                               const tree_group *group,
                               phylonn_table *const tables[TRAIT_TABLE_COUNT]);

#endif
