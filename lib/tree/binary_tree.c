#include "tree/binary_tree.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

/* What orders sister clades. Shape comes before age, since rounding cannot change it. */
struct clade_key {
    int32_t node, end; /* its nodes in the source, past any that is no split */
    int32_t tips;
    uint64_t shape; /* a hash */
    double age, inner_ages;
    /* While it waits to be placed: */
    int32_t parent, tips_with_later_sisters;
};

void binary_tree_release(binary_tree *binary)
{
    mem_free(binary->nodes);
    mem_free(binary->keys);
    mem_free(binary->pending);
}

static uint64_t scramble(uint64_t x)
{
    x = (x ^ x >> 29) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return (x ^ x >> 32) * UINT64_C(0x9E3779B97F4A7C15);
}

static void summarise_clades(const phylonn_tree *tree, const chronogram *dated, clade_key *keys)
{
    for (int32_t i = (int32_t)tree->node_count - 1; i >= dated->crown; i--) {
        if (tree->nodes[i].children && !is_split(tree, dated, i)) {
            keys[i] = keys[i + 1];
            for (int32_t child = 1; child < tree->nodes[i].children; child++)
                keys[i].end = keys[keys[i].end].end;
            continue;
        }
        clade_key key = {
            .node = i, .end = i + 1, .tips = dated->clade_tips[i], .age = dated->node_ages[i]};
        for (int32_t child = 0; child < tree->nodes[i].children; child++) {
            const clade_key *below = &keys[key.end];
            key.shape += scramble(below->shape);
            key.inner_ages += below->age + below->inner_ages;
            key.end = below->end;
        }
        keys[i] = key;
    }
}

/* Orders clades from the largest down, so that the smallest ends on top of a stack. */
static int compare_clades(const void *left, const void *right)
{
    const clade_key *a = left, *b = right;
    if (a->tips != b->tips) return a->tips < b->tips ? 1 : -1;
    if (a->shape != b->shape) return a->shape < b->shape ? 1 : -1;
    if (a->age != b->age) return a->age < b->age ? 1 : -1;
    return (a->inner_ages < b->inner_ages) - (a->inner_ages > b->inner_ages);
}

static int32_t place(binary_tree *binary, int32_t parent, double age, int32_t tips, int32_t source)
{
    int32_t index = (int32_t)binary->count++;
    double length = parent < 0 ? 0 : binary->nodes[parent].age - age;
    binary->nodes[index] = (binary_node){age, length, parent, tips, source, -1};
    if (parent >= 0 && parent != index - 1) binary->nodes[parent].second = index;
    return index;
}

/* Stacks the children of `key`, which was placed as `parent`, so that the first is on top. */
static void push_children(const phylonn_tree *tree, const binary_tree *binary, const clade_key *key,
                          int32_t parent, clade_key *stack)
{
    int32_t children = tree->nodes[key->node].children, tips = 0;
    for (int32_t i = children - 1, child = key->node + 1; i >= 0; i--) {
        stack[i] = binary->keys[child];
        child = stack[i].end;
    }
    if (!binary->keeps_order && children > 2) {
        qsort(stack, (size_t)children, sizeof *stack, compare_clades);
    } else if (!binary->keeps_order && children == 2 && compare_clades(&stack[0], &stack[1]) > 0) {
        clade_key larger = stack[1];
        stack[1] = stack[0];
        stack[0] = larger;
    }
    for (int32_t i = 0; i < children; i++) {
        tips += stack[i].tips;
        stack[i].parent = parent;
        /* All but the first and last of a polytomy hang from a rung of their own. */
        stack[i].tips_with_later_sisters = i > 0 && i + 1 < children ? tips : 0;
    }
}

phylonn_status binary_tree_fill(phylonn_context *ctx, const phylonn_tree *tree,
                                const chronogram *dated, binary_tree *binary)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, binary->nodes, 2 * dated->tips));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, binary->keys, tree->node_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, binary->pending, dated->tips));
    binary->count = 0;
    binary->tips = dated->tips;
    binary->stem = 0;
    for (int64_t i = 0; i <= dated->crown; i++) binary->stem += fmax(0, tree->nodes[i].length);
    summarise_clades(tree, dated, binary->keys);

    clade_key *stack = binary->pending;
    stack[0] = binary->keys[dated->crown];
    stack[0].parent = -1;
    for (int64_t height = 1; height > 0;) {
        clade_key key = stack[--height];
        if (key.tips_with_later_sisters) {
            /* Add a rung of the ladder, from which this clade and its next sister hang. */
            const double age = binary->nodes[key.parent].age;
            key.parent = place(binary, key.parent, age, key.tips_with_later_sisters, -1);
            stack[height - 1].parent = key.parent;
        }
        const int32_t placed = place(binary, key.parent, key.age, key.tips, key.node);
        push_children(tree, binary, &key, placed, stack + height);
        height += tree->nodes[key.node].children;
    }
    return PHYLONN_OK;
}
