/* Statistics of ages, branch lengths and distances. */
#include "tree/statistics/statistics.h"

#include <math.h>

static void measure_ages(const double *ages, int64_t tips, double *out)
{
    double n = (double)tips, length = 0, partial_sums = 0, at_half_time = 1;
    for (int64_t k = 2; k <= tips; k++) {
        partial_sums += length;
        length += (double)k * (ages[k - 2] - (k < tips ? ages[k - 1] : 0));
        at_half_time += ages[k - 2] > ages[0] / 2;
    }
    out[STAT_crown_age] = ages[0];
    out[STAT_phylogenetic_div] = length;
    out[STAT_nltt_base] = 1 - length / (n * ages[0]);
    if (tips < 3) return;
    out[STAT_gamma] = (partial_sums / (n - 2) - length / 2) * sqrt(12 * (n - 2)) / length;
    out[STAT_pigot_rho] = log(2 * n / (at_half_time * at_half_time)) / log(n / 2);
}

/* Finds the mean and variance of the branches above clades of `fewest` to `most` tips. */
static void measure_branches(const binary_tree *tree, int32_t fewest, int32_t most, double *mean,
                             double *variance)
{
    double count = 0, sum = 0, squares = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const binary_node *node = tree->nodes + 1; node < tree->nodes + tree->count; node++) {
            bool counts = node->tips >= fewest && node->tips <= most;
            if (pass == 0) {
                count += counts;
                sum += counts * node->length;
            } else {
                squares += counts * (node->length - *mean) * (node->length - *mean);
            }
        }
        if (count > 0) *mean = sum / count;
    }
    if (count > 1) *variance = squares / (count - 1);
}

static void measure_distances(const binary_tree *tree, double *out)
{
    const binary_node *nodes = tree->nodes;
    double n = (double)tree->tips, pairs = n * (n - 1) / 2, between_tips = 0, squares = 0;
    out[STAT_wiener] = 0;
    for (int64_t i = 1; i < tree->count; i++) {
        double below = 2.0 * nodes[i].tips - 1;
        between_tips += nodes[i].length * nodes[i].tips * (n - nodes[i].tips);
        out[STAT_wiener] += nodes[i].length * below * ((double)tree->count - below);
    }
    double mean = between_tips / pairs;
    for (int64_t i = 0; i < tree->count; i++) {
        double offset = 2 * nodes[i].age - mean;
        if (nodes[i].tips > 1)
            squares += offset * offset * nodes[i + 1].tips * nodes[nodes[i].second].tips;
    }
    out[STAT_mpd] = mean;
    out[STAT_psv] = mean / 2;
    out[STAT_j_stat] = mean * (n - 1) / n;
    out[STAT_vpd] = squares / pairs;
}

double node_farness(const binary_tree *tree, double *farness)
{
    const binary_node *nodes = tree->nodes;
    farness[0] = 0;
    for (int64_t i = 1; i < tree->count; i++) farness[0] += nodes[0].age - nodes[i].age;
    double least = farness[0];
    for (int64_t i = 1; i < tree->count; i++) {
        /* A step down a branch is a step towards the nodes below it, and away from all others. */
        farness[i] = farness[nodes[i].parent] +
                     (double)(tree->count + 2 - 4 * (int64_t)nodes[i].tips) * nodes[i].length;
        least = MIN(least, farness[i]);
    }
    return least;
}

phylonn_status timing_statistics(phylonn_context *ctx, statistics_job *job)
{
    const binary_tree *tree = job->tree;
    double *out = job->values,
           *farness = statistics_scratch(ctx, job, tree->count, sizeof *farness);
    if (!farness) return PHYLONN_ERR_MEMORY;
    measure_ages(job->ages, tree->tips, out);
    out[STAT_tree_height] = job->ages[0] + tree->stem;
    measure_branches(tree, 1, INT32_MAX, &out[STAT_mean_branch_length],
                     &out[STAT_var_branch_length]);
    measure_branches(tree, 2, INT32_MAX, &out[STAT_mean_branch_length_int],
                     &out[STAT_var_branch_length_int]);
    measure_branches(tree, 1, 1, &out[STAT_mean_branch_length_ext],
                     &out[STAT_var_branch_length_ext]);
    out[STAT_mntd] = 2 * out[STAT_mean_branch_length_ext];
    measure_distances(tree, out);
    out[STAT_max_closenessW] = 1 / node_farness(tree, farness);
    return PHYLONN_OK;
}
