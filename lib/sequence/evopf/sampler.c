#include "sequence/evopf/sampler.h"

#include "core/memory.h"
#include "core/variates.h"
#include "sequence/network/pairs.h"

typedef struct merge_sampler {
    const network_pass *pass;
    const merge_heads *heads;
    int32_t leaves;
    float *vectors;    /* of every node */
    double *logits;    /* of every pair of nodes */
    double *projected; /* scratch, of a vector's size */
    double *longest;   /* for each node, the longest cherry merged since it appeared */
    int32_t *active, active_count;
    random_stream *random; /* NULL for the greedy tree */
    leaf_tree tree;
} merge_sampler;

/* Against all earlier nodes. */
static void score_node(merge_sampler *s, int32_t node)
{
    const int64_t c = s->heads->width;
    const float *form = parameter_values(&s->pass->net->parameters, s->heads->choice.weight);
    for (int64_t i = 0; i < c; i++) {
        s->projected[i] = 0;
        for (int64_t j = 0; j < c; j++)
            s->projected[i] += (form[i * c + j] + form[j * c + i]) / 2.0 * s->vectors[node * c + j];
    }
    for (int32_t other = 0; other < node; other++) {
        double sum = 0;
        for (int64_t i = 0; i < c; i++) sum += s->projected[i] * s->vectors[other * c + i];
        s->logits[pair_number(node, other)] = -sum;
    }
}

/* Places in `active`. The greatest logit, once each has Gumbel noise added, is a draw from their
 * softmax. */
static bool choose_pair(const merge_sampler *s, int32_t places[2])
{
    double best = -INFINITY;
    for (int32_t i = 0; i < s->active_count; i++) {
        for (int32_t j = 0; j < i; j++) {
            double logit = s->logits[pair_number(s->active[i], s->active[j])];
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

/* A draw, or without `random` the mode. */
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

/* Give the merge its lengths and, unless it is the last, add its node's vector. */
static phylonn_status run_heads(phylonn_context *ctx, merge_sampler *s, tree_merge *merge)
{
    const merge_heads *heads = s->heads;
    const int64_t c = heads->width;
    const bool is_last = s->active_count == 2;
    tape *t = pass_begin(ctx, s->pass, 0);
    float *pair = tape_host_memory(t, 2 * (size_t)c * sizeof *pair);
    if (!pair) return t->status;
    for (int side = 0; side < 2; side++)
        memcpy(pair + side * c, s->vectors + merge->nodes[side] * c, (size_t)c * sizeof *pair);
    tensor *products =
        heads_products(t, tape_input(t, pair, 2, c), &(tree_merge){.nodes = {0, 1}}, 1);
    const float *node, *length, *balance;
    if (!is_last) {
        RETURN_IF_FAILED(tape_read(t, heads_node(t, heads, products), &node));
        memcpy(s->vectors + s->tree.count * c, node, (size_t)c * sizeof *node);
        score_node(s, s->tree.count);
    }
    if (heads->lengths == LENGTHS_NONE) return PHYLONN_OK;
    RETURN_IF_FAILED(tape_read(t, heads_length(t, heads, products), &length));
    RETURN_IF_FAILED(tape_read(t, heads_balance(t, heads, products, 1), &balance));
    double sum = merge->least + draw(length_family(heads), length, 1, s->random);
    double share =
        is_last ? 1 : draw(balance_family(heads), balance, fmax(sum, DENSITY_FLOOR), s->random);
    merge->lengths[0] = sum * share;
    merge->lengths[1] = sum * (1 - share);
    return isfinite(merge->lengths[0]) ? PHYLONN_OK : diverged(ctx);
}

static phylonn_status draw_tree(phylonn_context *ctx, merge_sampler *s)
{
    RETURN_IF_FAILED(leaf_tree_begin(ctx, &s->tree, s->leaves));
    memset(s->longest, 0, 2 * (size_t)s->leaves * sizeof *s->longest);
    for (int32_t i = 0; i < s->leaves; i++) s->active[i] = i;
    for (s->active_count = s->leaves; s->active_count > 1; s->active_count--) {
        int32_t places[2] = {0};
        RETURN_IF_FAILED(ctx_poll(ctx));
        if (!choose_pair(s, places)) return diverged(ctx);
        int32_t one = s->active[places[0]], other = s->active[places[1]];
        tree_merge merge = {{one, other}, {NAN, NAN}, fmin(s->longest[one], s->longest[other])};
        RETURN_IF_FAILED(run_heads(ctx, s, &merge));
        for (int32_t i = 0; i < s->tree.count; i++)
            s->longest[i] = fmax(s->longest[i], merge.lengths[0] + merge.lengths[1]);
        s->active[places[0]] = leaf_tree_join(&s->tree, merge.nodes, merge.lengths, 2);
        s->active[places[1]] = s->active[s->active_count - 1];
    }
    leaf_tree_unroot(&s->tree);
    return PHYLONN_OK;
}

static phylonn_status draw_trees(phylonn_context *ctx, merge_sampler *s, uint64_t seed,
                                 int64_t count, leaf_tree_sink sink)
{
    for (int32_t leaf = 0; leaf < s->leaves; leaf++) score_node(s, leaf);
    for (int64_t index = 0; index <= count; index++) {
        random_stream random = random_open(seed, RANDOM_TREE_SAMPLES, (uint64_t)index);
        s->random = index ? &random : NULL;
        phylonn_status status = draw_tree(ctx, s);
        s->random = NULL;
        RETURN_IF_FAILED(status);
        RETURN_IF_FAILED(sink.take(ctx, sink.user, index, &s->tree));
    }
    return PHYLONN_OK;
}

phylonn_status sample_merges(phylonn_context *ctx, const network_pass *pass,
                             const merge_heads *heads, const float *vectors, int64_t leaves,
                             uint64_t seed, int64_t count, leaf_tree_sink sink)
{
    merge_sampler s = {.pass = pass,
                       .heads = heads,
                       .leaves = (int32_t)leaves,
                       .vectors = mem_alloc(ctx, 2 * leaves * heads->width, sizeof(float)),
                       .logits = mem_alloc(ctx, pairs_among(2 * leaves), sizeof(double)),
                       .projected = mem_alloc(ctx, heads->width, sizeof(double)),
                       .longest = mem_alloc(ctx, 2 * leaves, sizeof(double)),
                       .active = mem_alloc(ctx, leaves, sizeof(int32_t))};
    phylonn_status status = PHYLONN_ERR_MEMORY;
    if (s.vectors && s.logits && s.projected && s.longest && s.active) {
        memcpy(s.vectors, vectors, (size_t)(leaves * heads->width) * sizeof *vectors);
        status = draw_trees(ctx, &s, seed, count, sink);
    }
    mem_free(s.vectors);
    mem_free(s.logits);
    mem_free(s.projected);
    mem_free(s.longest);
    mem_free(s.active);
    leaf_tree_release(&s.tree);
    return status;
}
