/* The leading eigenvector of the adjacency matrix weighted by branch length. On a tree, z - A
 * factors from the tips up without fill, and its pivots are all positive exactly when z is above
 * the largest eigenvalue. So bisect for that, then iterate inversely from just above it. */
#include "tree/statistics/statistics.h"

#include <math.h>

enum { ITERATIONS = 6 };

static const double closeness = 1e-12;

typedef struct factor_row {
    double weight;     /* of the branch above, over the longest */
    double reciprocal; /* of the pivot */
    double x;
} factor_row;

static bool factorise(const binary_tree *tree, double z, factor_row *rows)
{
    const double at_tip = 1 / z;
    for (int64_t i = tree->count - 1; i >= 0; i--) {
        rows[i].reciprocal = at_tip;
        if (tree->nodes[i].tips == 1) continue;
        const factor_row *a = &rows[i + 1], *b = &rows[tree->nodes[i].second];
        double pivot =
            z - a->weight * a->weight * a->reciprocal - b->weight * b->weight * b->reciprocal;
        if (!(pivot > 0)) return false;
        rows[i].reciprocal = 1 / pivot;
    }
    return true;
}

/* Replaces x by the solution of (z - A) y = x, of length 1. Returns its largest entry. */
static double iterate(const binary_tree *tree, factor_row *rows)
{
    for (int64_t i = tree->count - 1; i > 0; i--)
        rows[tree->nodes[i].parent].x += rows[i].weight * rows[i].reciprocal * rows[i].x;
    double squares = 0, largest = 0;
    for (int64_t i = 0; i < tree->count; i++) {
        double above = i ? rows[tree->nodes[i].parent].x : 0;
        rows[i].x = (rows[i].x + rows[i].weight * above) * rows[i].reciprocal;
        squares += rows[i].x * rows[i].x;
        largest = MAX(largest, rows[i].x);
    }
    double scale = 1 / sqrt(squares);
    for (int64_t i = 0; i < tree->count; i++) rows[i].x *= scale;
    return largest * scale;
}

phylonn_status centrality_statistic(phylonn_context *ctx, statistics_job *job)
{
    const binary_tree *tree = job->tree;
    factor_row *rows = statistics_scratch(ctx, job, tree->count, sizeof *rows);
    if (!rows) return PHYLONN_ERR_MEMORY;
    double longest = 0, low = 1, high = 3; /* no node has more than three branches */
    for (int64_t i = 0; i < tree->count; i++) longest = MAX(longest, tree->nodes[i].length);
    for (int64_t i = 0; i < tree->count; i++)
        rows[i] = (factor_row){tree->nodes[i].length / longest, 0, 1};
    while (high - low > closeness) {
        double middle = (low + high) / 2;
        if (factorise(tree, middle, rows))
            high = middle;
        else
            low = middle;
    }
    factorise(tree, high + closeness, rows);
    for (int i = 0; i < ITERATIONS; i++) job->values[STAT_eigen_centralityW] = iterate(tree, rows);
    return PHYLONN_OK;
}
