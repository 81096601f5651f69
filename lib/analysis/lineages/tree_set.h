/* The trees of a group that are analysed, and how their rows are named. A sample is represented by
 * up to SHOWN_TREES of its trees. Results are given for the branches of the first, which stands for
 * the group. A branch of another tree counts for the branch that has the same tips below it. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_TREE_SET_H
#define PHYLONN_ANALYSIS_LINEAGES_TREE_SET_H

#include "analysis/lineages/plan.h"

/* A binary node of the first tree, as users see it. They do not see the rungs of a polytomy. */
typedef struct listed_node {
    int32_t number;    /* From 0 at the root, or -1 for a rung. */
    int32_t parent;    /* The nearest binary node above it that is no rung. */
    int32_t first_tip; /* The node of the source whose name is first among the tips below. */
} listed_node;

/* It is empty when it is all 0. */
typedef struct tree_set {
    const lineage_plan *plan;
    const tree_group *group;
    int count;
    state_tree trees[SHOWN_TREES];
    int32_t *matches[SHOWN_TREES]; /* By binary node: the first tree's, or -1. The first is NULL. */
    listed_node *listed;
    int32_t *shared_tips; /* Scratch, by binary node of the first tree. */
    chronogram ages;
    text_buffer remarks; /* Those on the whole group, which its first row gets. */
    text_buffer text;    /* Room to put a cell together. */
} tree_set;

/* Fills a set from a group. `from.sampling` is left to the plan. If the group is refused, this
 * fails with a status for which is_refusal() holds. Release the set even then. */
phylonn_status tree_set_open(phylonn_context *ctx, const lineage_plan *plan,
                             const tree_group *group, observation_source from, tree_set *set);

/* Releases a set. Returns `status`, unless that is no failure but the set's texts had one. */
phylonn_status tree_set_close(phylonn_context *ctx, phylonn_status status, tree_set *set);

/* Returns whether a status is about one tree, so that the others can still be analysed. */
static inline bool is_refusal(phylonn_status status)
{
    return status == PHYLONN_ERR_FORMAT || status == PHYLONN_ERR_LIMIT ||
           status == PHYLONN_ERR_NUMERIC;
}

/* Return how many effective draws each posterior of a set needs, and how many of them it keeps. */
double effective_draws(const tree_set *set);
int64_t kept_draws(const tree_set *set);

/* Returns how many of those are followed along each tree's branches. That is `usual` for a single
 * tree at the usual precision, and never more than are kept. */
int64_t followed_draws(const tree_set *set, int64_t usual);

/* Finds the branch of the first tree whose tips are most like those below a node of tree `index`.
 * Trees of a sample often differ in a few wandering tips. `*found` is -1 if none is like enough. */
phylonn_status find_similar_branch(phylonn_context *ctx, tree_set *set, int index, int32_t node,
                                   int32_t *found);

/* Returns the name of a branch of the first tree, which lasts until `set->text` is used again. */
const char *branch_name(phylonn_context *ctx, tree_set *set, int32_t node);

/* The columns with which the rows start and end. */
// clang-format off
#define FIRST_LINEAGE_COLUMNS {"file", PHYLONN_TEXT}, {"tree", PHYLONN_INTEGER}
#define LAST_LINEAGE_COLUMNS                                                                       \
    {"tree_tips", PHYLONN_INTEGER}, {"species", PHYLONN_INTEGER}, {"crown_age", PHYLONN_REAL},     \
    NAME_COLUMN, UNIT_COLUMN, {"status", PHYLONN_TEXT}, {"note", PHYLONN_TEXT}
#define ESTIMATE_COLUMNS                                                                           \
    {"parameter", PHYLONN_TEXT}, {"estimate", PHYLONN_REAL}, {"lower", PHYLONN_REAL},              \
    {"upper", PHYLONN_REAL}
#define NODE_COLUMNS {"node", PHYLONN_INTEGER}, {"parent", PHYLONN_INTEGER}
// clang-format on

/* Adds the cells of NODE_COLUMNS. */
void add_node_cells(phylonn_context *ctx, const tree_set *set, int32_t node, phylonn_table *rows);

/* Adds the cells of LAST_LINEAGE_COLUMNS. The first of a group's rows also gets its remarks. */
void end_lineage_row(phylonn_context *ctx, tree_set *set, status_note standing, bool is_first,
                     phylonn_table *rows);

/* If `status` is a refusal, adds a row with the context's reason to each of the `count` tables that
 * is not NULL, and returns PHYLONN_OK. Otherwise it returns `status`. */
phylonn_status add_refusal_rows(phylonn_context *ctx, const tree_set *set, phylonn_status status,
                                phylonn_table *const *tables, int count);

/* Adds the cells `estimate`, `lower` and `upper` of equally likely values, which it sorts. The
 * array must have room for twice `count`. A single value has no interval. Returns the 95%
 * interval. */
interval add_quantiles(phylonn_context *ctx, const tree_set *set, double *values, int64_t count,
                       phylonn_table *rows);

/* Gives the probabilities of models from their prior weights and marginal likelihoods. A model of
 * weight 0 may have no posterior. */
void weigh_models(const lineage_posterior *posteriors, const double *weights, int count,
                  double *probabilities);

/* Appends a remark to `note` and returns true, if a parameter presses against its prior's edge. */
bool note_edge(phylonn_context *ctx, const lineage_posterior *posterior, int parameter,
               text_buffer *note);

/* Appends a probability to a sentence, so that it is never rounded to 0 or 1. */
void add_probability(phylonn_context *ctx, text_buffer *text, double probability);

#endif
