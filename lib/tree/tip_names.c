#include "tree/tip_names.h"

#include "core/memory.h"
#include "tree/prune.h"

#include <stdlib.h>

typedef struct numbered_name {
    const char *name;
    int32_t number;
    bool is_taken;
} numbered_name;

static int compare_loosely(const void *one, const void *other)
{
    return compare_tip_names((const void *)&((const numbered_name *)one)->name,
                             (const void *)&((const numbered_name *)other)->name);
}

/* Names that differ only in underscores and spaces are still two, where both are given. */
static int compare_exactly(const void *one, const void *other)
{
    const int order = compare_loosely(one, other);
    return order ? order
                 : strcmp(((const numbered_name *)one)->name, ((const numbered_name *)other)->name);
}

static phylonn_status number_tips(phylonn_context *ctx, const phylonn_tree *tree,
                                  numbered_name *sorted, int64_t count, int32_t *numbers)
{
    for (int64_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].children) continue;
        numbered_name key = {.name = phylonn_tree_label(tree, i)};
        numbered_name *match = bsearch(&key, sorted, (size_t)count, sizeof key, compare_exactly);
        if (!match) match = bsearch(&key, sorted, (size_t)count, sizeof key, compare_loosely);
        if (!match || match->is_taken)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree has %s '%.200s'",
                            match ? "two tips called" : "an unknown tip,", key.name);
        match->is_taken = true;
        numbers[i] = match->number;
    }
    for (int64_t i = 0; i < count; i++)
        if (!sorted[i].is_taken)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree lacks the tip '%.200s'",
                            sorted[i].name);
    return PHYLONN_OK;
}

phylonn_status match_tips(phylonn_context *ctx, const phylonn_tree *tree, const char *const *names,
                          int64_t count, int32_t *numbers)
{
    numbered_name *sorted = mem_alloc(ctx, count, sizeof *sorted);
    if (!sorted) return PHYLONN_ERR_MEMORY;
    for (int32_t i = 0; i < count; i++) sorted[i] = (numbered_name){names[i], i, false};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_exactly);
    const phylonn_status status = number_tips(ctx, tree, sorted, count, numbers);
    mem_free(sorted);
    return status;
}

void list_tip_names(const phylonn_tree *tree, const char **names)
{
    for (int64_t i = 0; i < tree->node_count; i++)
        if (!tree->nodes[i].children) *names++ = phylonn_tree_label(tree, i);
}
