/* The chance that a living species is in the tree. It may differ among named subclades, or among
 * the states of a trait. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_SAMPLING_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_SAMPLING_H

#include "diversification/lineages/tip_states.h"
#include "tree/tip_names.h"

/* A row of the table of subclades. One of its two numbers is given, and the other is NaN. */
typedef struct subclade {
    name_list tips;
    double species, sampling;
} subclade;

/* What the user said of sampling, besides the count of species. Threads can share it. */
typedef struct sampling_source {
    double overall; /* The chance itself if that was given, and otherwise 0. */
    bool has_count; /* The species of the whole clade were counted. */
    const phylonn_table *table;
    subclade *subclades;
    int64_t subclade_count;
    int state_count;
    bool counts_states; /* The states' values are counts of species, and not chances. */
    char state_names[MOST_TRAIT_STATES][STATE_NAME_SIZE];
    double state_values[MOST_TRAIT_STATES];
} sampling_source;

/* The options that a source is made from. */
typedef struct sampling_options {
    double sampling;
    bool has_count;
    const phylonn_table *clade_species;
    const char *state_species, *state_sampling;
} sampling_options;

/* Opens a source. Release it even if this fails. */
phylonn_status sampling_source_open(phylonn_context *ctx, sampling_options options,
                                    sampling_source *source);
void sampling_source_release(sampling_source *source);

/* The branches of a subclade, with its stem but without the subclades within it. */
typedef struct sampling_zone {
    int32_t top;                       /* The binary node at the young end of its stem. */
    double chances[MOST_TRAIT_STATES]; /* By the state of the trait. */
    int64_t row;                       /* Its row in the table, or -1. */
    double species;                    /* All the species of the subclade. */
    double own_tips;                   /* Its tips, without those of the subclades within it. */
} sampling_zone;

/* The sampling of one tree. It is empty when it is all 0. */
typedef struct tree_sampling {
    sampling_zone *zones; /* In preorder, so the first is that of the root. */
    int64_t zone_count;
    int32_t *zone_of; /* By binary node. */
    double species;   /* The living species of the whole clade that all this implies. */
} tree_sampling;

/* Finds the sampling of a tree whose clade has `species`. `states` may have none. Fails with
 * PHYLONN_ERR_FORMAT if the source does not suit the tree. */
phylonn_status tree_sampling_find(phylonn_context *ctx, const sampling_source *source,
                                  const phylonn_tree *tree, const binary_tree *binary,
                                  const tip_states *states, int64_t species, tree_sampling *out);
void tree_sampling_release(tree_sampling *sampling);

#endif
