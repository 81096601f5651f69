/* The analysis `shifts` of one group of trees. Its results are tables, whose columns
 * <phylonn/lineages.h> describes, so that a report can use them as the command does. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_SHIFTS_H
#define PHYLONN_ANALYSIS_LINEAGES_SHIFTS_H

#include "analysis/lineages/findings.h"
#include "analysis/tree_group.h"

typedef struct shifts_plan shifts_plan;

/* Checks the options and makes a plan, which threads can share. Free it even if this fails. */
phylonn_status shifts_plan_open(phylonn_context *ctx, const phylonn_shifts_options *options,
                                shifts_plan **out);
void shifts_plan_free(shifts_plan *plan);

/* Creates one of the tables if `*table` is NULL, and otherwise empties it. */
phylonn_status shifts_table_reuse(phylonn_context *ctx, int which, phylonn_table **table);

/* Analyses a group, and adds its rows to those of the tables that are not NULL. A group that is
 * refused is no failure. Of a sample, only the trees of group_shown_tree() are read. */
phylonn_status shifts_add_rows(phylonn_context *ctx, const shifts_plan *plan,
                               const tree_group *group,
                               phylonn_table *const tables[SHIFT_TABLE_COUNT]);

#endif
