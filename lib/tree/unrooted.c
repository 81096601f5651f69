#include "tree/unrooted.h"

#include "core/memory.h"

void unrooted_release(unrooted *tree)
{
    mem_free(tree->nodes);
    mem_free(tree->order);
    *tree = (unrooted){0};
}

void unrooted_link(unrooted *tree, int32_t a, int32_t a_old, int32_t b, int32_t b_old,
                   double length)
{
    const int at_a = slot_of(tree, a, a_old), at_b = slot_of(tree, b, b_old);
    tree->nodes[a].neighbours[at_a] = b;
    tree->nodes[b].neighbours[at_b] = a;
    tree->nodes[a].lengths[at_a] = tree->nodes[b].lengths[at_b] = length;
}

double unrooted_total(const unrooted *tree)
{
    double total = 0;
    for (int32_t node = 0; node < tree->count; node++)
        for (int slot = 0; slot < 3; slot++) total += tree->nodes[node].lengths[slot] / 2;
    return total;
}

void unrooted_scale(unrooted *tree, double factor)
{
    for (int32_t node = 0; node < tree->count; node++)
        for (int slot = 0; slot < 3; slot++) tree->nodes[node].lengths[slot] *= factor;
}

phylonn_status unrooted_from(phylonn_context *ctx, const leaf_tree *tree, unrooted *out)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->nodes, tree->count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->order, tree->count));
    out->leaves = tree->leaves;
    out->count = tree->count;
    for (int32_t i = 0; i < tree->count; i++) out->nodes[i] = (junction){{-1, -1, -1}, {0, 0, 0}};
    for (int32_t i = 0; i + 1 < tree->count; i++)
        unrooted_link(out, i, -1, tree->nodes[i].parent, -1, tree->nodes[i].length);
    return PHYLONN_OK;
}

/* The nodes that wait are stacked at the far end of the list. */
void unrooted_list(unrooted *tree, int32_t first)
{
    visit *const end = tree->order + tree->count, *waiting = end, *listed = tree->order;
    *--waiting = (visit){tree->nodes[first].neighbours[0], first};
    while (waiting < end) {
        const visit next = *listed++ = *waiting++;
        for (int slot = 2; next.node >= tree->leaves && slot >= 0; slot--) {
            int32_t neighbour = tree->nodes[next.node].neighbours[slot];
            if (neighbour != next.from) *--waiting = (visit){neighbour, next.node};
        }
    }
}

phylonn_status unrooted_to(phylonn_context *ctx, unrooted *tree, leaf_tree *out)
{
    RETURN_IF_FAILED(leaf_tree_begin(ctx, out, tree->leaves));
    int32_t *places = mem_alloc(ctx, tree->count, sizeof *places);
    if (!places) return PHYLONN_ERR_MEMORY;
    unrooted_list(tree, 0);
    for (int32_t leaf = 0; leaf < tree->leaves; leaf++) places[leaf] = leaf;
    for (int32_t i = tree->count - 2; i >= 0; i--) {
        const visit at = tree->order[i];
        if (at.node < tree->leaves) continue;
        int32_t children[3];
        double lengths[3];
        int count = 0;
        for (int slot = 0; slot < 3; slot++) {
            int32_t neighbour = tree->nodes[at.node].neighbours[slot];
            if (neighbour == at.from && i > 0) continue;
            children[count] = places[neighbour];
            lengths[count++] = tree->nodes[at.node].lengths[slot];
        }
        places[at.node] = leaf_tree_join(out, children, lengths, count);
    }
    mem_free(places);
    return PHYLONN_OK;
}
