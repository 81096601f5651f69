/* What `shifts` and `traits` share: their common options, and how they run on the driver. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_PLAN_H
#define PHYLONN_ANALYSIS_LINEAGES_PLAN_H

#include "analysis/driver.h"
#include "diversification/lineages/posterior.h"

/* The options that both have. LINEAGE_OPTIONS copies them from either's struct. */
typedef struct lineage_options {
    int64_t species, species_most, samples, pool;
    double sampling, tolerance, level, budget;
    const phylonn_table *species_table, *clade_species;
    prior_changes changes;
    const char *density, *unit;
    const char *state_species, *state_sampling;
} lineage_options;

#define LINEAGE_OPTIONS(o)                                                                         \
    (o)->species, (o)->species_most, (o)->samples, (o)->pool, (o)->sampling, (o)->tolerance,       \
        (o)->level, (o)->budget, (o)->species_table, (o)->clade_species, {(o)->fix, (o)->ranges},  \
        (o)->density, .unit = (o)->unit

typedef struct lineage_plan {
    lineage_options options;
    bool of_times; /* A likelihood is the density of the branching times. */
    species_source species;
    sampling_source sampling;
    thread_share *share;
} lineage_plan;

/* Fills a plan that is all 0. Release it even if this fails. */
phylonn_status lineage_plan_open(phylonn_context *ctx, lineage_options options, lineage_plan *plan);
void lineage_plan_release(lineage_plan *plan);

/* Reads the option `classes`, which is 0 if it was not given. */
phylonn_status choose_classes(phylonn_context *ctx, int64_t given, int usual, int *classes);

/* Returns how such an analysis wants its trees. */
group_rules lineage_group_rules(lineage_plan *plan);

/* A function that analyses a whole group, and adds rows to those of the tables that are not NULL.
 */
typedef phylonn_status (*group_analysis)(phylonn_context *ctx, const void *plan,
                                         const tree_group *group, phylonn_table *const *tables);

/* An analysis with several kinds of rows. The `main` receiver gets the kind that was `chosen`, as
 * does that kind's own receiver. */
typedef struct lineage_run {
    const char *stage;
    group_analysis analyse;
    const void *plan;
    table_destination tables[TABLE_COUNT];
    int chosen;
    table_destination main;
} lineage_run;

phylonn_status run_lineage_analysis(phylonn_context *ctx, phylonn_reader *reader,
                                    lineage_plan *common, const lineage_run *run);

#endif
