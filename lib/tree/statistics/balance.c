/* Statistics that are sums over the sizes of each split's two sides. */
#include "tree/statistics/statistics.h"

#include <math.h>

typedef struct split_sums {
    double sizes, gaps, log_sizes, cherries, pitchforks, unequal, ratios, weighted_gaps;
    double pairs, quartets, fusco, fusco_count, betweenness;
} split_sums;

static double pairs_of(double count)
{
    return count * (count - 1) / 2;
}

static void add_split(double small, double large, double nodes, split_sums *sums)
{
    double size = small + large, half = ceil(size / 2);
    sums->sizes += size;
    sums->gaps += large - small;
    sums->cherries += size == 2;
    sums->pitchforks += size == 3;
    sums->unequal += small != large;
    sums->ratios += small / large;
    sums->quartets += 3 * pairs_of(small) * pairs_of(large);
    double x = 2 * small - 1, y = 2 * large - 1;
    sums->betweenness = fmax(sums->betweenness, x * y + (x + y) * (nodes - 1 - x - y));
    if (size < 3) return;
    sums->log_sizes += log(size - 1);
    sums->weighted_gaps += (large - small) / (size - 2);
    if (size < 4) return;
    const double even_size_correction = 2 * half == size ? (size - 1) / size : 1;
    sums->fusco += even_size_correction * (large - half) / (size - 1 - half);
    sums->fusco_count++;
}

phylonn_status balance_statistics(UNUSED phylonn_context *ctx, statistics_job *job)
{
    const binary_node *nodes = job->tree->nodes;
    split_sums sums = {0};
    for (int64_t i = 0; i < job->tree->count; i++) {
        if (nodes[i].tips == 1) continue;
        add_split(nodes[i + 1].tips, nodes[nodes[i].second].tips, (double)job->tree->count, &sums);
        if (i > 0) sums.pairs += pairs_of(nodes[i].tips);
    }
    double n = (double)job->tree->tips, *out = job->values;
    out[STAT_number_of_lineages] = n;
    out[STAT_sackin] = sums.sizes;
    out[STAT_colless] = sums.gaps;
    out[STAT_blum] = sums.log_sizes;
    out[STAT_cherries] = sums.cherries;
    out[STAT_il_number] = n - 2 * sums.cherries;
    out[STAT_pitchforks] = sums.pitchforks;
    out[STAT_rogers] = sums.unequal;
    out[STAT_stairs] = sums.unequal / (n - 1);
    out[STAT_stairs2] = sums.ratios / (n - 1);
    out[STAT_j_one] = n * log2(n) / sums.sizes;
    out[STAT_tot_coph] = sums.pairs;
    out[STAT_area_per_pair] = 2 * sums.sizes / n - 2 * sums.pairs / pairs_of(n);
    out[STAT_average_leaf_depth] = sums.sizes / n;
    out[STAT_rquartet] = sums.quartets;
    out[STAT_max_betweenness] = sums.betweenness;
    if (n > 2) out[STAT_ew_colless] = sums.weighted_gaps / (n - 2);
    if (n > 3) out[STAT_i_stat] = sums.fusco / sums.fusco_count;
    return PHYLONN_OK;
}
