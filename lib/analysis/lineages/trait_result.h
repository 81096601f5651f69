/* What `traits` finds in a group, before it becomes rows. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_TRAIT_RESULT_H
#define PHYLONN_ANALYSIS_LINEAGES_TRAIT_RESULT_H

#include "analysis/lineages/findings.h"
#include "analysis/lineages/tree_set.h"
#include "diversification/lineages/maximum.h"

enum { INDEPENDENT, DEPENDENT, TRAIT_MODELS };

/* Weighted sums for a node of the first tree. */
typedef struct node_states {
    double weight, chances[MOST_TRAIT_STATES];
} node_states;

typedef struct trait_result {
    tree_set set;
    const char *trait;
    bool is_maximum, has_classes;
    /* These two are for the method `exact`. */
    lineage_posterior posteriors[SHOWN_TREES][TRAIT_MODELS];
    double dependent, independent; /* The probabilities of the two models. */
    /* These three are for the method `mle`. */
    state_rates fixed;
    state_maximum equal, best;
    double changes; /* The expected number of the trait's changes along the tree's branches. */
    node_states *nodes;
} trait_result;

/* The columns of each table. The sinks are NULL. */
extern const table_destination trait_tables[TRAIT_TABLE_COUNT];

/* Adds the result's rows to those of the tables that are not NULL. */
phylonn_status add_trait_rows(phylonn_context *ctx, trait_result *result,
                              phylonn_table *const *tables);

#endif
