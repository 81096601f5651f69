#include "tree/splits.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

uint64_t leaf_key(int64_t leaf)
{
    uint64_t x = (uint64_t)(leaf + 1) * UINT64_C(0x9E3779B97F4A7C15);
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

static int compare_splits(const void *one, const void *other)
{
    const split *a = one, *b = other;
    return (a->key > b->key) - (a->key < b->key);
}

void splits_sort(split_set *set)
{
    qsort(set->splits, (size_t)set->count, sizeof *set->splits, compare_splits);
}

/* One for each node but the top, in their order. */
static phylonn_status list_edges(phylonn_context *ctx, const leaf_tree *tree, split_set *out)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->splits, tree->count));
    split *edges = out->splits;
    if (!edges) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0; i < tree->count; i++)
        edges[i] = (split){i < tree->leaves ? leaf_key(i) : 0, tree->nodes[i].length, 1, i,
                           i >= tree->leaves};
    out->count = tree->count - 1;
    out->trees = 1;
    for (int32_t i = 0; i < out->count; i++) edges[tree->nodes[i].parent].key ^= edges[i].key;
    for (int32_t i = 0; i < out->count; i++)
        edges[i].key = split_key(edges[i].key, edges[out->count].key);
    return PHYLONN_OK;
}

phylonn_status splits_of(phylonn_context *ctx, const leaf_tree *tree, split_set *out)
{
    RETURN_IF_FAILED(list_edges(ctx, tree, out));
    split *edges = out->splits;
    splits_sort(out);
    int64_t kept = 0;
    for (int64_t i = 0; i < out->count; i++) {
        if (kept == 0 || edges[i].key != edges[kept - 1].key) {
            edges[kept++] = edges[i];
            continue;
        }
        edges[kept - 1].length += edges[i].length;
        edges[kept - 1].is_inner &= edges[i].is_inner;
    }
    out->count = kept;
    return PHYLONN_OK;
}

const split *splits_find(const split_set *set, uint64_t key)
{
    if (set->count == 0) return NULL;
    return bsearch(&(split){.key = key}, set->splits, (size_t)set->count, sizeof(split),
                   compare_splits);
}

phylonn_status splits_add(phylonn_context *ctx, const split_set *one, split_set *tally)
{
    int64_t fresh = 0;
    for (int64_t i = 0; i < one->count; i++) fresh += !splits_find(tally, one->splits[i].key);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->splits, tally->count + fresh));
    split *all = tally->splits;
    int64_t old = tally->count - 1, to = old + fresh;
    for (int64_t i = one->count - 1; i >= 0; i--) { /* merged from the back, in place */
        split added = one->splits[i];
        while (old >= 0 && all[old].key > added.key) all[to--] = all[old--];
        if (old >= 0 && all[old].key == added.key) {
            added.length += all[old].length;
            added.trees += all[old--].trees;
        }
        all[to--] = added;
    }
    tally->count += fresh;
    tally->trees += one->trees;
    return PHYLONN_OK;
}

phylonn_status splits_support(phylonn_context *ctx, const split_set *tally, leaf_tree *tree)
{
    split_set edges = {0};
    RETURN_IF_FAILED(list_edges(ctx, tree, &edges));
    for (int64_t i = tree->leaves; i < edges.count; i++) {
        const split *found = splits_find(tally, edges.splits[i].key);
        tree->nodes[i].support = found ? (double)found->trees / (double)tally->trees : 0;
    }
    mem_free(edges.splits);
    return PHYLONN_OK;
}

tree_distance splits_distance(const split_set *one, const split_set *other, int64_t leaves)
{
    tree_distance sums = {0};
    for (int64_t i = 0, j = 0; i < one->count || j < other->count;) {
        int order = i == one->count     ? 1
                    : j == other->count ? -1
                                        : compare_splits(&one->splits[i], &other->splits[j]);
        double gap =
            (order <= 0 ? one->splits[i].length : 0) - (order >= 0 ? other->splits[j].length : 0);
        sums.rf += order != 0;
        sums.weighted_rf += fabs(gap);
        sums.kf += gap * gap;
        i += order <= 0;
        j += order >= 0;
    }
    sums.nrf = leaves > 3 ? sums.rf / (double)(2 * leaves - 6) : 0;
    sums.kf = sqrt(sums.kf);
    return sums;
}
