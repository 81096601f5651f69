#include "diversification/models/genealogy.h"

#include "core/memory.h"
#include "diversification/clade.h"
#include "tree/columns.h"

#include <math.h>

phylonn_status genealogy_begin(phylonn_context *ctx, genealogy *joins, int64_t tips)
{
    joins->count = 0;
    joins->has_states = false;
    if (2 * tips > TREE_MAX_NODES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "the clade grows too large: its tree would pass the limit of %d nodes",
                        TREE_MAX_NODES);
    return MEM_RESERVE(ctx, joins->nodes, 2 * tips);
}

phylonn_status genealogy_to_tree(phylonn_context *ctx, genealogy *joins, double scale,
                                 phylonn_tree *tree)
{
    tree_clear(tree);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, joins->waiting, joins->count));
    waiting_node *stack = joins->waiting;
    int64_t height = 0;
    stack[height++] = (waiting_node){joins->count - 1, -1, NAN};
    while (height > 0) {
        waiting_node next = stack[--height];
        const genealogy_node *node = &joins->nodes[next.node];
        int32_t placed = (int32_t)tree->node_count;
        RETURN_IF_FAILED(
            tree_add_node(ctx, tree, next.parent, (next.parent_age - node->age) * scale));
        if (joins->has_states && node->children[0] < 0)
            RETURN_IF_FAILED(
                tree_set_number(ctx, tree, placed, STATE_COLUMN, joins->states[next.node]));
        for (int side = 1; side >= 0 && node->children[0] >= 0; side--)
            stack[height++] = (waiting_node){node->children[side], placed, node->age};
    }
    return PHYLONN_OK;
}

void genealogy_release(genealogy *joins)
{
    mem_free(joins->nodes);
    mem_free(joins->states);
    mem_free(joins->waiting);
}
