/* Computes BayesNJ's probability of a topology, which is a sum over the orders of merging it.
 *
 * A choice depends on the active nodes alone, and a node on its subtree alone. So all the orders
 * that have merged at the same forks go on together, as one stage. */
#include "core/memory.h"
#include "sequence/infer/evopf/nodes.h"

#include <stdlib.h>

/* A stage costs the square of the leaves, at each of the steps. */
enum { MOST_STAGES = 1024, WORK = 1 << 28 };
enum { SIDES = 3, WORDS = (NETWORK_MAX_SEQUENCES + 63) / 64 };

/* An inner vertex of the unrooted tree. */
typedef struct tree_fork {
    int32_t beyond[SIDES];   /* the next fork; negative for a leaf */
    int32_t subtrees[SIDES]; /* the pool's node for all that lies on that side */
    int sides;
} tree_fork;

typedef struct stage {
    uint64_t merged[WORDS]; /* a bit for each fork */
    double log_chance;
} stage;

static void add_side(tree_fork *at, int32_t beyond, int32_t subtree)
{
    at->beyond[at->sides] = beyond;
    at->subtrees[at->sides++] = subtree;
}

/* Makes `node` from the fork's two sides that do not lead to the fork `excluded`. */
static phylonn_status merge_sides(phylonn_context *ctx, node_pool *pool, const tree_fork *at,
                                  int32_t excluded, int32_t node)
{
    int32_t pair[SIDES] = {0};
    for (int side = 0, count = 0; side < at->sides; side++)
        if (at->beyond[side] != excluded) pair[count++] = at->subtrees[side];
    tape *t = pass_begin(ctx, pool->pass, 0);
    return nodes_merge(t, pool, nodes_products(t, pool, pair), node);
}

/* Each inner edge has a subtree below it, which keeps its number in the tree, and one above. */
static phylonn_status find_subtrees(phylonn_context *ctx, node_pool *pool, const leaf_tree *tree,
                                    tree_fork *forks)
{
    const int32_t leaves = tree->leaves, top = tree->count - 1;
    for (int32_t i = 0; i < top; i++) {
        int32_t parent = tree->nodes[i].parent - leaves;
        if (i >= leaves) RETURN_IF_FAILED(merge_sides(ctx, pool, &forks[i - leaves], parent, i));
        add_side(&forks[parent], i - leaves, i);
    }
    for (int32_t i = top - 1, above = top; i >= leaves; i--, above++) {
        int32_t parent = tree->nodes[i].parent - leaves;
        RETURN_IF_FAILED(merge_sides(ctx, pool, &forks[parent], i - leaves, above));
        add_side(&forks[i - leaves], parent, above);
    }
    return PHYLONN_OK;
}

static bool is_merged(const stage *s, int32_t index)
{
    return index < 0 || (s->merged[index / 64] >> index % 64 & 1);
}

static double log_sum_of_pairs(const node_pool *pool, const int32_t *active, int count)
{
    double top = -INFINITY, sum = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            top = fmax(top, pool->logits[pair_number(active[i], active[j])]);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            sum += exp(pool->logits[pair_number(active[i], active[j])] - top);
    return top + log(sum);
}

/* Writes a stage for each cherry that `from` has, and returns their count. */
static int64_t follow(const node_pool *pool, const tree_fork *forks, const stage *from, stage *to)
{
    int32_t active[NETWORK_MAX_SEQUENCES];
    int count = 0, cherries = 0;
    for (int32_t i = 0; i < pool->leaves - 2; i++) {
        if (is_merged(from, i)) continue;
        const int first = count;
        for (int side = 0; side < SIDES; side++)
            if (is_merged(from, forks[i].beyond[side])) active[count++] = forks[i].subtrees[side];
        if (count != first + 2) continue;
        stage *next = &to[cherries++];
        *next = *from;
        next->merged[i / 64] |= (uint64_t)1 << i % 64;
        next->log_chance += pool->logits[pair_number(active[first], active[first + 1])];
    }
    const double log_sum = log_sum_of_pairs(pool, active, count);
    for (int i = 0; i < cherries; i++) to[i].log_chance -= log_sum;
    return cherries;
}

static int compare_forks(const stage *first, const stage *second)
{
    return memcmp(first->merged, second->merged, sizeof first->merged);
}

static int likeliest_first(const void *left, const void *right)
{
    const stage *first = left, *second = right;
    if (first->log_chance == second->log_chance) return compare_forks(first, second);
    return first->log_chance < second->log_chance ? 1 : -1;
}

static int by_forks(const void *left, const void *right)
{
    int order = compare_forks(left, right);
    return order ? order : likeliest_first(left, right);
}

static double log_of_sum(double log_one, double log_other)
{
    return log_one + softplus(log_other - log_one);
}

/* Joins the stages that are the same, puts the likeliest first, and returns their count. */
static int64_t join_stages(stage *stages, int64_t count)
{
    int64_t last = 0;
    qsort(stages, (size_t)count, sizeof *stages, by_forks);
    for (int64_t i = 1; i < count; i++) {
        if (compare_forks(&stages[last], &stages[i]))
            stages[++last] = stages[i];
        else
            stages[last].log_chance = log_of_sum(stages[last].log_chance, stages[i].log_chance);
    }
    qsort(stages, (size_t)last + 1, sizeof *stages, likeliest_first);
    return last + 1;
}

/* Whichever pair of the last three nodes is merged, the topology is the same. */
static phylonn_status sum_orders(phylonn_context *ctx, const node_pool *pool,
                                 const tree_fork *forks, stage *stages, int64_t most, double *out)
{
    stage *next = stages + most;
    int64_t count = 1;
    *stages = (stage){0};
    for (int32_t step = 0; step < pool->leaves - 3; step++) {
        int64_t made = 0;
        RETURN_IF_FAILED(ctx_poll(ctx));
        for (int64_t i = 0; i < count; i++) made += follow(pool, forks, &stages[i], next + made);
        for (int64_t i = 0; i < made; i++)
            if (!isfinite(next[i].log_chance))
                return ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "the network's outputs are not finite");
        count = join_stages(next, made);
        count = MIN(count, most);
        memcpy(stages, next, (size_t)count * sizeof *stages);
    }
    *out = stages->log_chance;
    for (int64_t i = 1; i < count; i++) *out = log_of_sum(*out, stages[i].log_chance);
    return PHYLONN_OK;
}

phylonn_status topology_log_probability(phylonn_context *ctx, node_pool *pool,
                                        const leaf_tree *tree, double *out)
{
    const int64_t n = tree->leaves, most = MIN(MOST_STAGES, WORK / (n * n * n));
    tree_fork forks[NETWORK_MAX_SEQUENCES] = {0};
    RETURN_IF_FAILED(find_subtrees(ctx, pool, tree, forks));
    stage *stages = mem_alloc(ctx, most * (1 + n / 2), sizeof *stages);
    if (!stages) return PHYLONN_ERR_MEMORY;
    phylonn_status status = sum_orders(ctx, pool, forks, stages, most, out);
    mem_free(stages);
    return status;
}
