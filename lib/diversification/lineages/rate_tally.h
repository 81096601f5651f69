/* The posterior of the rates at each tip and along each branch. It is a mixture over models, draws
 * and hidden classes, which is added up in histograms. */
#ifndef PHYLONN_DIVERSIFICATION_LINEAGES_RATE_TALLY_H
#define PHYLONN_DIVERSIFICATION_LINEAGES_RATE_TALLY_H

#include "diversification/lineages/batches.h"
#include "diversification/lineages/slowdown.h"

enum { RATE_LAMBDA, RATE_MU, RATE_NET, RATE_COUNT };

extern const char *const rate_names[RATE_COUNT];

/* Histograms of one rate, one for each node, in the tree's unit of time. The bins are about even on
 * a log scale, except near 0. */
typedef struct rate_histograms {
    double least, most;
    double knee; /* The size of rate below which the bins are even. */
    float first_key, bins_per_key;
    float *bins; /* NULL if these are not wanted. */
} rate_histograms;

/* Weighted sums for the branch above a node. */
typedef struct branch_sums {
    double weight, rates[RATE_COUNT];
} branch_sums;

/* Means over the draws of a model with jumps, for the branch above a node. */
typedef struct jump_means {
    double jumps, chance, prior_chance;
    double log_change; /* The change in the log speciation rate along it. */
} jump_means;

/* It is empty when it is all 0. */
typedef struct rate_tally {
    rate_histograms tips[RATE_COUNT], branches[RATE_COUNT];
    branch_sums *sums;
    int32_t *tip_places; /* By node: a tip's place among the histograms of tips. */
} rate_tally;

void rate_tally_release(rate_tally *tally);

/* Draws of one model for one tree. */
typedef struct tally_draws {
    const state_problem *problem;
    const state_rates *points;
    const slowdown *slowdowns; /* If this is not NULL, it has the draws in place of `points`. */
    int64_t count;
    double weight;     /* That of all the draws together. */
    jump_means *jumps; /* By node of this tree. Unless it is NULL, the draws are added to it. */
    /* The node of the tally for each node of this tree, or -1. It is NULL if they are the same. */
    const int32_t *matches;
} tally_draws;

/* Widens the histograms so that they will hold these draws. Call it for all, before opening. */
void rate_tally_include(rate_tally *tally, const tally_draws *draws);

/* Makes room for a tree. The tips' speciation rates are always kept. */
phylonn_status rate_tally_open(phylonn_context *ctx, const binary_tree *tree,
                               bool wants_all_of_tips, bool wants_branches, rate_tally *tally);

phylonn_status rate_tally_add(phylonn_context *ctx, batch_runner *runner, const tally_draws *draws,
                              rate_tally *tally);

/* Return a quantile of a tip's rate today, and of the rate at a random place on a branch. */
double tip_quantile(const rate_tally *tally, int32_t node, int rate, double level);
double branch_quantile(const rate_tally *tally, int32_t node, int rate, double level);

#endif
