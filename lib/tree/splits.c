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

static int compare_splits(const void *left, const void *right)
{
    const split *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

void splits_sort(split_set *set)
{
    qsort(set->splits, (size_t)set->count, sizeof *set->splits, compare_splits);
}

/* Lists a split for each node but the top, in the order of the nodes. */
static phylonn_status list_edges(phylonn_context *ctx, const leaf_tree *tree, split_set *out)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->splits, tree->count));
    split *edges = out->splits;
    if (!edges) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0; i < tree->count; i++)
        edges[i] = (split){i < tree->leaves ? leaf_key(i) : 0, tree->nodes[i].length, 0, i,
                           i >= tree->leaves};
    out->count = tree->count - 1;
    out->trees = 0;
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
    int64_t distinct = 0;
    for (int64_t i = 0; i < out->count; i++) {
        if (distinct == 0 || edges[i].key != edges[distinct - 1].key) {
            edges[distinct++] = edges[i];
            continue;
        }
        edges[distinct - 1].length += edges[i].length;
        edges[distinct - 1].is_inner &= edges[i].is_inner;
    }
    out->count = distinct;
    return PHYLONN_OK;
}

const split *splits_find(const split_set *set, uint64_t key)
{
    if (set->count == 0) return NULL;
    return bsearch(&(split){.key = key}, set->splits, (size_t)set->count, sizeof(split),
                   compare_splits);
}

void splits_count(const split_set *set, split_set *tally)
{
    for (int64_t i = 0; i < tally->count; i++)
        if (splits_find(set, tally->splits[i].key)) tally->splits[i].trees++;
    tally->trees++;
}

phylonn_status splits_support(phylonn_context *ctx, const split_set *tally, leaf_tree *tree)
{
    split_set edges = {0};
    RETURN_IF_FAILED(list_edges(ctx, tree, &edges));
    for (int64_t i = tree->leaves; i < edges.count; i++) {
        const split *counted = splits_find(tally, edges.splits[i].key);
        tree->nodes[i].support = counted ? (double)counted->trees / (double)tally->trees : 0;
    }
    mem_free(edges.splits);
    return PHYLONN_OK;
}

tree_distance splits_distance(const split_set *first, const split_set *second, int64_t leaves)
{
    tree_distance sums = {0};
    for (int64_t i = 0, j = 0; i < first->count || j < second->count;) {
        /* Take the least key that is left. A tree that lacks that split has it at length 0. */
        const split *a = i < first->count ? &first->splits[i] : NULL;
        const split *b = j < second->count ? &second->splits[j] : NULL;
        const bool in_first = a && (!b || a->key <= b->key);
        const bool in_second = b && (!a || b->key <= a->key);
        const double gap = (in_first ? a->length : 0) - (in_second ? b->length : 0);
        if (in_first != in_second) sums.rf++;
        sums.weighted_rf += fabs(gap);
        sums.kf += gap * gap;
        if (in_first) i++;
        if (in_second) j++;
    }
    sums.nrf = leaves > 3 ? sums.rf / (double)(2 * leaves - 6) : 0;
    sums.kf = sqrt(sums.kf);
    return sums;
}
