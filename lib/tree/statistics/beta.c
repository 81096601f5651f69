/* The maximum-likelihood beta of Aldous (1996). A clade of m tips splits into i and m - i with
 * chance u[i] u[m - i] / Z[m], where u[i + 1] = u[i] (beta + i + 1) / (i + 1), u[1] = Z[2] = 1, and
 * Z[m + 1] = ((m + 2 beta + 2) Z[m] + 2 u[m]) / (m + 1). */
#include "tree/statistics/statistics.h"

#include <math.h>

static const double lowest = -2, highest = 10;

/* Returns the slope of the log-likelihood, times beta + 2 to remove its pole. `clades` counts them
 * by size.
 */
static double scaled_slope(const int32_t *clades, int64_t tips, double beta)
{
    double u = (beta + 2) / 2, u_log_slope = 1 / (beta + 2), z = 1, z_slope = 0, slope = 0;
    for (int64_t size = 2; size < tips; size++) {
        if (clades[size]) slope += clades[size] * (u_log_slope - z_slope / z);
        double m = (double)size, share = 1 / (m + 1), growth = m + 2 * beta + 2;
        z_slope = (2 * z + growth * z_slope + 2 * u * u_log_slope) * share;
        z = (growth * z + 2 * u) * share;
        u *= (beta + m + 1) * share;
        u_log_slope += 1 / (beta + m + 1);
    }
    return (slope - z_slope / z) * (beta + 2); /* the root is split, but is no one's child */
}

/* Finds where the slope is 0, by false position with the Illinois rule. */
static double find_root(const int32_t *clades, int64_t tips, double cherries)
{
    double ends[2] = {lowest, highest},
           slopes[2] = {cherries - 1, scaled_slope(clades, tips, highest)};
    if (slopes[1] >= 0) return highest;
    double beta = NAN;
    for (int step = 0, last_side = -1; step < 200 && ends[1] - ends[0] > 1e-13; step++) {
        beta = (ends[0] * slopes[1] - ends[1] * slopes[0]) / (slopes[1] - slopes[0]);
        double slope = scaled_slope(clades, tips, beta);
        if (slope == 0) break;
        int side = slope < 0;
        ends[side] = beta;
        slopes[side] = slope;
        if (side == last_side) slopes[!side] /= 2;
        last_side = side;
    }
    return beta;
}

phylonn_status beta_statistic(phylonn_context *ctx, statistics_job *job)
{
    const binary_tree *tree = job->tree;
    if (tree->tips < 4) return PHYLONN_OK;
    int32_t *clades = statistics_scratch(ctx, job, tree->tips + 1, sizeof *clades);
    if (!clades) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < tree->count; i++) clades[tree->nodes[i].tips]++;
    job->values[STAT_beta] = clades[2] == 1 ? lowest : find_root(clades, tree->tips, clades[2]);
    return PHYLONN_OK;
}
