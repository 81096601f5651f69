/* What `shifts` finds in a group, before it becomes rows or an annotated tree. */
#ifndef PHYLONN_ANALYSIS_LINEAGES_SHIFT_RESULT_H
#define PHYLONN_ANALYSIS_LINEAGES_SHIFT_RESULT_H

#include "analysis/lineages/adequacy.h"
#include "analysis/lineages/findings.h"
#include "analysis/lineages/tree_set.h"
#include "diversification/lineages/rate_tally.h"

/* Users see three models. The second form of `uniform` is fitted as a fourth. */
enum { NAMED_MODELS = MODEL_DRIFT + 1, SLOWDOWN = NAMED_MODELS, SHIFT_MODELS };

/* A branch of the first tree. */
typedef struct branch_finding {
    double jumps, probability, prior_probability; /* Means over the trees that have the branch. */
    /* Sums over the branches whose scores it got: of their chances of a jump, and of the expected
     * changes in their log speciation rates. */
    double chances, log_changes;
    double trees;                     /* How many of them have it. */
    double score;                     /* The evidence of a shift, from 0 to 1 at most. */
    double support;                   /* It is 0 unless a shift is reported here. */
    double log_rates;                 /* The sum of the log speciation rates of its tips. */
    int32_t first_child, next_sister; /* These are 0 if there is none. */
    bool is_spent;                    /* Its score is part of a shift's support. */
} branch_finding;

typedef struct shift_result {
    tree_set set;
    const double *weights; /* The prior probability of each model. It is 0 for one left out. */
    lineage_posterior posteriors[SHOWN_TREES][SHIFT_MODELS];
    double probabilities[SHOWN_TREES][SHIFT_MODELS];
    double mean_probabilities[SHIFT_MODELS];
    double differ;
    rate_tally rates;
    branch_finding *branches; /* By binary node. */
    int32_t *shifts;          /* The nodes of the reported shifts, with the best supported first. */
    int64_t shift_count;
    adequacy checks;
    row_status status; /* What speaks against all the rows, with the reason in `reason`. */
    text_buffer reason, verdict;
    text_buffer note; /* Room for the note of one row. */
} shift_result;

/* Returns the probability of a model that users see, from those of all that are fitted. */
static inline double named_probability(const double *probabilities, int model)
{
    return probabilities[model] + (model == MODEL_UNIFORM ? probabilities[SLOWDOWN] : 0);
}

/* Returns whether the slowdown is the more probable form of `uniform`. */
static inline bool prefers_slowdown(const shift_result *result)
{
    return result->mean_probabilities[SLOWDOWN] > result->mean_probabilities[MODEL_UNIFORM];
}

/* Adds the jumps of tree `index`, by its own nodes, to the branches of the first tree. */
phylonn_status score_branches(phylonn_context *ctx, int index, const jump_means *jumps,
                              shift_result *result);

/* Finds the shifts from the branches' scores, and sums up the rates of their tips. */
phylonn_status pick_shifts(phylonn_context *ctx, shift_result *result);

/* Gives the geometric mean speciation rate of the tips below a branch, and that of the others. */
void rates_about_branch(const shift_result *result, int32_t node, double *inside, double *outside);

/* Returns the Bayes factor for a jump on a branch, which is NaN if it could have none. */
double jump_bayes_factor(const branch_finding *branch);

/* Returns the factor by which speciation changed along a branch, if it did jump there. */
static inline double jump_ratio(const branch_finding *branch)
{
    return exp(branch->log_changes / branch->chances);
}

/* Returns the standing of a shift's row. Its note may be written to `room`. */
status_note judge_shift(phylonn_context *ctx, const shift_result *result, int32_t node,
                        text_buffer *room);

/* Sets the status, the reason and the verdict. */
void judge_shifts(phylonn_context *ctx, shift_result *result);

/* The columns of each table. The sinks are NULL. */
extern const table_destination shift_tables[SHIFT_TABLE_COUNT];

phylonn_status add_shift_rows(phylonn_context *ctx, shift_result *result, int which,
                              phylonn_table *rows);

/* Appends the first tree as a line of Newick, with the rates and the shifts as annotations. */
phylonn_status format_annotated_tree(phylonn_context *ctx, const shift_result *result,
                                     text_buffer *out);

#endif
