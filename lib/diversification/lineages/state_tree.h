/* A clade, prepared for the likelihood of the state-dependent process. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_STATE_TREE_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_STATE_TREE_H

#include "diversification/lineages/sampling.h"

enum { MOST_STATE_TREE_TIPS = 100000 };

/* The branches of a sampling zone, which share a mesh. */
typedef struct zone_branches {
    int64_t first, count; /* Their places in the tree's `branches`. */
    double oldest, oldest_tip, inner_length;
    int observations[MOST_TRAIT_STATES + 1], observation_count; /* As in a state_mesh. */
} zone_branches;

/* Nodes are numbered as in `binary`, and ages are in crown ages. It is empty when it is all 0, and
 * can be filled many times. */
typedef struct state_tree {
    const phylonn_tree *source;
    binary_tree binary;
    double crown_age;  /* In the tree's own unit. */
    double split_ages; /* The sum of the ages of all splits but the root. */
    tip_states states; /* It has none if there is no trait. */
    tree_sampling sampling;
    zone_branches *zones;   /* One for each of the sampling's. */
    state_branch *branches; /* The zones come from the last to the first, and children first. */
    int32_t *slots;         /* By node. A node's place is used again once its parent is done. */
    int64_t slot_count;
} state_tree;

/* Where a tree's states and sampling come from. */
typedef struct observation_source {
    const trait_source *trait; /* NULL if there is no trait. */
    int state_count;           /* If it is not 0, the trait must have this many states. */
    const sampling_source *sampling;
} observation_source;

/* Prepares a usable clade, whose tree is at `position` in its file. Fails with PHYLONN_ERR_FORMAT
 * if the sources do not suit it, and with PHYLONN_ERR_LIMIT if it is too large. */
phylonn_status state_tree_fill(phylonn_context *ctx, const clade_data *clade, int64_t position,
                               observation_source from, state_tree *tree);
void state_tree_release(state_tree *tree);

/* Returns the number of trait states that the tree's process has, which is 1 without a trait. */
static inline int trait_count(const state_tree *tree)
{
    return MAX(tree->states.count, 1);
}

/* Returns what takes a log-likelihood from crown ages to the tree's own unit of time. With
 * `of_times` it is the density of the branching times, and not that of the tree. */
double likelihood_offset(const state_tree *tree, bool of_times);

#endif
