/* Draws trees from BayesNJ, one merge at a time. */
#include "math/variates.h"
#include "sequence/infer/evopf/nodes.h"
#include "sequence/infer/tree_samples.h"

#include <string.h>

typedef struct merge_sampler {
    node_pool *pool;
    /* For each node, the longest cherry that was merged since it appeared. */
    double longest[2 * NETWORK_MAX_SEQUENCES];
    int32_t active[NETWORK_MAX_SEQUENCES], active_count;
    random_stream stream;
    random_stream *random; /* It points to `stream`, or is NULL for the greedy tree. */
    uint64_t seed;
} merge_sampler;

/* Chooses two places in `active`. The greatest logit, once each has Gumbel noise added, is a draw
 * from their softmax. */
static bool choose_pair(const merge_sampler *s, int32_t places[2])
{
    double best = -INFINITY;
    for (int32_t i = 0; i < s->active_count; i++) {
        for (int32_t j = 0; j < i; j++) {
            double logit = s->pool->logits[pair_number(s->active[i], s->active[j])];
            if (s->random) logit -= log(-log(random_uniform(s->random)));
            if (!(logit > best)) continue;
            best = logit;
            places[0] = j;
            places[1] = i;
        }
    }
    return isfinite(best);
}

static double normal_below(double z)
{
    return erfc(-z * M_SQRT1_2) / 2;
}

/* Returns a draw, or without `random` the mode. */
static double draw(scalar_family family, const float *outputs, double scale, random_stream *random)
{
    number_pair p = family_parameters(family, (number_pair){outputs[0], outputs[1]}, scale);
    if (!isfinite(p.first + p.second)) return NAN;
    if (family == DENSITY_GAMMA)
        return (random ? random_gamma_variate(random, p.first) : p.first - 1) / p.second;
    if (family == DENSITY_LOG_NORMAL)
        return exp(p.first + p.second * (random ? random_normal(random) : -p.second));
    if (family == DENSITY_BETA) {
        double first = random ? random_gamma_variate(random, p.first) : p.first - 1;
        return first / (first + (random ? random_gamma_variate(random, p.second) : p.second - 1));
    }
    if (!random) return p.first;
    double low = normal_below(-p.first / p.second), high = normal_below((1 - p.first) / p.second);
    double share =
        p.first + p.second * normal_quantile(low + (high - low) * random_uniform(random));
    return fmin(fmax(share, 0), 1);
}

static phylonn_status diverged(phylonn_context *ctx)
{
    return ctx_fail(ctx, PHYLONN_ERR_NUMERIC, "the network's outputs are not finite");
}

/* Gives the merge its lengths and, unless it is the last, makes the vector of its new `node`. */
static phylonn_status run_heads(phylonn_context *ctx, merge_sampler *s, tree_merge *merge,
                                int32_t node)
{
    const merge_heads *heads = s->pool->heads;
    const bool is_last = s->active_count == 2;
    tape *t = pass_begin(ctx, s->pool->pass, 0);
    tensor *products = nodes_products(t, s->pool, merge->nodes);
    RETURN_IF_FAILED(is_last ? t->status : nodes_merge(t, s->pool, products, node));
    if (heads->lengths == LENGTHS_NONE) return PHYLONN_OK;
    const float *length, *balance;
    RETURN_IF_FAILED(tape_read(t, heads_length(t, heads, products), &length));
    RETURN_IF_FAILED(tape_read(t, heads_balance(t, heads, products, 1), &balance));
    double sum = merge->least + draw(length_family(heads), length, 1, s->random);
    double share =
        is_last ? 1 : draw(balance_family(heads), balance, fmax(sum, DENSITY_FLOOR), s->random);
    merge->lengths[0] = sum * share;
    merge->lengths[1] = sum * (1 - share);
    return isfinite(merge->lengths[0]) ? PHYLONN_OK : diverged(ctx);
}

static phylonn_status draw_tree(phylonn_context *ctx, void *user, int64_t index,
                                UNUSED int64_t count, leaf_tree *tree)
{
    merge_sampler *s = user;
    s->stream = random_open(s->seed, RANDOM_TREE_SAMPLES, (uint64_t)index);
    s->random = index ? &s->stream : NULL;
    const int32_t leaves = s->pool->leaves;
    RETURN_IF_FAILED(leaf_tree_begin(ctx, tree, leaves));
    memset(s->longest, 0, sizeof s->longest);
    for (int32_t i = 0; i < leaves; i++) s->active[i] = i;
    for (s->active_count = leaves; s->active_count > 1; s->active_count--) {
        int32_t places[2] = {0};
        RETURN_IF_FAILED(ctx_poll(ctx));
        if (!choose_pair(s, places)) return diverged(ctx);
        int32_t first = s->active[places[0]], second = s->active[places[1]];
        tree_merge merge = {
            {first, second}, {NAN, NAN}, fmin(s->longest[first], s->longest[second])};
        RETURN_IF_FAILED(run_heads(ctx, s, &merge, tree->count));
        for (int32_t i = 0; i < tree->count; i++)
            s->longest[i] = fmax(s->longest[i], merge.lengths[0] + merge.lengths[1]);
        s->active[places[0]] = leaf_tree_join(tree, merge.nodes, merge.lengths, 2);
        s->active[places[1]] = s->active[s->active_count - 1];
    }
    leaf_tree_unroot(tree);
    return PHYLONN_OK;
}

phylonn_status sample_merges(phylonn_context *ctx, node_pool *pool, uint64_t seed, int64_t count,
                             leaf_tree_sink sink)
{
    merge_sampler s = {.pool = pool, .seed = seed};
    return share_samples(ctx, (sample_source){draw_tree, &s, .batch = 1}, count, sink);
}
