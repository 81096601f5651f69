/* Statistics of the counts of edges up to the root and down to the tips. */
#include "tree/statistics/statistics.h"

#include <math.h>

typedef struct node_counts {
    int32_t depth, height;
    int32_t rungs; /* in the ladder from here down */
    int32_t shape; /* equal for clades of the same unlabelled shape; 0 for a tip */
    int32_t width; /* of the level with this entry's index */
} node_counts;

typedef struct shape_slot {
    int32_t low, high; /* the children's shapes, each plus 1 */
} shape_slot;

/* A shape is named by its slot in an open hash table, plus 1. */
static int32_t shape_of(shape_slot *table, uint64_t slots, int32_t first, int32_t second)
{
    shape_slot wanted = {MIN(first, second) + 1, MAX(first, second) + 1};
    uint64_t key = (uint64_t)wanted.low << 32 | (uint64_t)wanted.high;
    uint64_t at = (key * UINT64_C(0x9E3779B97F4A7C15) >> 32) * slots >> 32;
    while (table[at].low && (table[at].low != wanted.low || table[at].high != wanted.high))
        at = at + 1 < slots ? at + 1 : 0;
    table[at] = wanted;
    return (int32_t)at + 1;
}

static void measure_from_tips(const binary_tree *tree, node_counts *counts, shape_slot *shapes,
                              double *out)
{
    double ladders = 0, rungs = 0;
    int32_t longest = 0, diameter = 0;
    out[STAT_b1] = out[STAT_symmetry_nodes] = 0;
    for (int64_t i = tree->count - 1; i >= 0; i--) {
        if (tree->nodes[i].tips == 1) continue;
        node_counts *own = &counts[i], *first = own + 1, *second = &counts[tree->nodes[i].second];
        own->height = 1 + MAX(first->height, second->height);
        diameter = MAX(diameter, 2 + first->height + second->height);
        if (i > 0) out[STAT_b1] += 1.0 / own->height;
        own->shape = shape_of(shapes, (uint64_t)tree->count, first->shape, second->shape);
        out[STAT_symmetry_nodes] += first->shape != second->shape;
        const bool is_rung = first->height == 0 && second->height > 0; /* one child is a tip */
        if (!is_rung) continue;
        own->rungs = 1 + second->rungs;
        if (own->rungs < 2) continue;
        ladders += own->rungs == 2;
        rungs += own->rungs == 2 ? 2 : 1;
        longest = MAX(longest, own->rungs);
    }
    out[STAT_avg_ladder] = ladders > 0 ? rungs / ladders : 0;
    out[STAT_max_ladder] = longest;
    out[STAT_diameter] = diameter;
    out[STAT_max_depth] = counts[0].height;
    out[STAT_imbalance_steps] = (double)(tree->tips - 1 - counts[0].height);
}

static void measure_from_root(const binary_tree *tree, node_counts *counts, double *out)
{
    double depths = 0, n = (double)tree->tips;
    out[STAT_b2] = out[STAT_var_depth] = out[STAT_max_width] = out[STAT_max_del_width] = 0;
    for (int64_t i = 0; i < tree->count; i++) {
        const int32_t depth = i ? counts[tree->nodes[i].parent].depth + 1 : 0;
        counts[i].depth = depth;
        counts[depth].width++;
        if (tree->nodes[i].tips == 1) depths += depth;
    }
    for (int32_t level = 1; level <= counts[0].height; level++) {
        double width = counts[level].width,
               below = level < counts[0].height ? counts[level + 1].width : 0;
        double tips = width - below / 2, offset = level - depths / n;
        out[STAT_b2] += tips * ldexp(level, -level);
        out[STAT_var_depth] += tips * offset * offset / n;
        out[STAT_max_width] = fmax(out[STAT_max_width], width);
        out[STAT_max_del_width] = fmax(out[STAT_max_del_width], width - counts[level - 1].width);
    }
}

phylonn_status depth_statistics(phylonn_context *ctx, statistics_job *job)
{
    int64_t count = job->tree->count;
    node_counts *counts = statistics_scratch(ctx, job, count, sizeof *counts + sizeof(shape_slot));
    if (!counts) return PHYLONN_ERR_MEMORY;
    measure_from_tips(job->tree, counts, (shape_slot *)(counts + count), job->values);
    measure_from_root(job->tree, counts, job->values);
    return PHYLONN_OK;
}
