#include "sequence/infer/evopf/nodes.h"

#include "core/memory.h"

static void score_node(node_pool *pool, int32_t node)
{
    const int64_t c = pool->heads->width;
    const float *form = parameter_values(&pool->pass->net->parameters, pool->heads->choice.weight);
    const float *own = pool->vectors + node * c;
    double projected[EVOPF_MAX_WIDTH] = {0};
    for (int64_t i = 0; i < c; i++)
        for (int64_t j = 0; j < c; j++)
            projected[i] += (form[i * c + j] + form[j * c + i]) / 2.0 * own[j];
    for (int32_t other = 0; other < node; other++) {
        double sum = 0;
        for (int64_t i = 0; i < c; i++) sum += projected[i] * pool->vectors[other * c + i];
        pool->logits[pair_number(node, other)] = -sum;
    }
}

phylonn_status nodes_open(phylonn_context *ctx, const network_pass *pass, const merge_heads *heads,
                          const float *vectors, int64_t leaves, node_pool *pool)
{
    *pool = (node_pool){.pass = pass, .heads = heads, .leaves = (int32_t)leaves};
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->vectors, 3 * leaves * heads->width));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, pool->logits, pairs_among(3 * leaves)));
    memcpy(pool->vectors, vectors, (size_t)(leaves * heads->width) * sizeof *vectors);
    for (int32_t leaf = 0; leaf < leaves; leaf++) score_node(pool, leaf);
    return PHYLONN_OK;
}

void nodes_close(node_pool *pool)
{
    mem_free(pool->vectors);
    mem_free(pool->logits);
}

tensor *nodes_products(tape *t, const node_pool *pool, const int32_t nodes[2])
{
    const int64_t c = pool->heads->width;
    float *pair = tape_host_memory(t, 2 * (size_t)c * sizeof *pair);
    if (!pair) return NULL;
    for (int side = 0; side < 2; side++)
        memcpy(pair + side * c, pool->vectors + nodes[side] * c, (size_t)c * sizeof *pair);
    return heads_products(t, tape_input(t, pair, 2, c), &(tree_merge){.nodes = {0, 1}}, 1);
}

phylonn_status nodes_merge(tape *t, node_pool *pool, tensor *products, int32_t node)
{
    const int64_t c = pool->heads->width;
    const float *vector;
    RETURN_IF_FAILED(tape_read(t, heads_node(t, pool->heads, products), &vector));
    memcpy(pool->vectors + node * c, vector, (size_t)c * sizeof *vector);
    score_node(pool, node);
    return PHYLONN_OK;
}
