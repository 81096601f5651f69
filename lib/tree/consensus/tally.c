#include "tree/consensus/tally.h"

#include "core/memory.h"
#include "tree/rooting.h"

#include <stdlib.h>

void tally_release(clade_tally *tally)
{
    mem_free((const void *)tally->names);
    text_release(&tally->name_text);
    mem_free(tally->clades);
    mem_free(tally->nodes);
    mem_free(tally->slots);
    tree_release(&tally->turned);
    leaf_tree_release(&tally->majority);
    mem_free(tally->numbers);
    mem_free(tally->sets);
    *tally = (clade_tally){0};
}

/* Returns the clade's slot, or the empty one where it belongs. */
static int32_t *slot_for(const clade_tally *tally, uint64_t key, int64_t tips)
{
    for (uint64_t at = key;; at++) {
        int32_t *slot = &tally->slots[at & (uint64_t)(tally->slot_count - 1)];
        if (!*slot) return slot;
        if (tally->clades[*slot - 1].key == key && tally->clades[*slot - 1].tips == tips)
            return slot;
    }
}

static phylonn_status make_room(phylonn_context *ctx, clade_tally *tally, int64_t more)
{
    const int64_t most = tally->clade_count + more;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->clades, most));
    if (2 * most <= tally->slot_count) return PHYLONN_OK;
    int64_t count = 16;
    while (count < 2 * most) count *= 2;
    int32_t *slots = mem_zeroed(ctx, count, sizeof *slots);
    if (!slots) return PHYLONN_ERR_MEMORY;
    mem_free(tally->slots);
    tally->slots = slots;
    tally->slot_count = count;
    for (int32_t i = 0; i < tally->clade_count; i++)
        *slot_for(tally, tally->clades[i].key, tally->clades[i].tips) = i + 1;
    return PHYLONN_OK;
}

static int32_t find_or_add(clade_tally *tally, tallied_clade fresh)
{
    int32_t *slot = slot_for(tally, fresh.key, fresh.tips);
    if (!*slot) {
        tally->clades[tally->clade_count++] = fresh;
        *slot = (int32_t)tally->clade_count;
    }
    return *slot - 1;
}

static phylonn_status learn_tips(phylonn_context *ctx, clade_tally *tally, const phylonn_tree *tree)
{
    if (tree->tips < 3) return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree has fewer than 3 tips");
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->names, tree->tips));
    list_tip_names(tree, tally->names);
    qsort((void *)tally->names, (size_t)tree->tips, sizeof *tally->names, compare_tip_names);
    for (int64_t i = 0; i < tree->tips; i++)
        text_append(ctx, &tally->name_text, tally->names[i], (int64_t)strlen(tally->names[i]) + 1);
    RETURN_IF_FAILED(text_status(ctx, &tally->name_text));
    RETURN_IF_FAILED(make_room(ctx, tally, tree->tips));
    const char *name = tally->name_text.data;
    for (int64_t i = 0; i < tree->tips; i++, name += strlen(name) + 1) {
        tally->names[i] = name;
        find_or_add(tally, (tallied_clade){.key = leaf_key(i), .tips = 1});
    }
    tally->tips = tree->tips;
    return PHYLONN_OK;
}

/* Fills `sets` with the tips below each node. */
static phylonn_status gather_tips(phylonn_context *ctx, clade_tally *tally,
                                  const phylonn_tree *tree)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->numbers, tree->node_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->sets, tree->node_count));
    const phylonn_status status = match_tips(ctx, tree, tally->names, tally->tips, tally->numbers);
    if (status == PHYLONN_ERR_FORMAT && tally->trees)
        ctx_prefix_message(ctx, "its tips differ from those of the sample's first tree");
    RETURN_IF_FAILED(status);
    tip_set *sets = tally->sets;
    for (int64_t i = 0; i < tree->node_count; i++)
        sets[i] = tree->nodes[i].children
                      ? (tip_set){0}
                      : (tip_set){leaf_key(tally->numbers[i]), 1, tally->numbers[i] == 0};
    for (int64_t i = tree->node_count - 1; i > 0; i--) {
        tip_set *parent = &sets[tree->nodes[i].parent];
        parent->key ^= sets[i].key;
        parent->tips += sets[i].tips;
        parent->has_first |= sets[i].has_first;
    }
    return PHYLONN_OK;
}

/* Copies the tree to `turned`, and roots it beside tip 0 unless the sample is rooted. */
static phylonn_status turn(phylonn_context *ctx, clade_tally *tally, const phylonn_tree *tree)
{
    for (int64_t i = 0; !tally->is_rooted && tree->tips > 1 && i < tree->node_count; i++) {
        const char *label = phylonn_tree_label(tree, i);
        if (!tree->nodes[i].children && compare_tip_names(&label, &tally->names[0]) == 0)
            return root_beside(ctx, tree, i, &tally->turned);
    }
    return root_as_given(ctx, tree, &tally->turned); /* a missing tip 0 is noticed next */
}

phylonn_status tally_add(phylonn_context *ctx, clade_tally *tally, const phylonn_tree *tree)
{
    if (tally->node_count + tree->node_count >= MAX_SAMPLE_NODES)
        return ctx_fail(
            ctx, PHYLONN_ERR_LIMIT,
            "a sample is limited to %d nodes in all; use fewer of its trees, with the option thin",
            MAX_SAMPLE_NODES);
    if (tally->tips == 0) RETURN_IF_FAILED(learn_tips(ctx, tally, tree));
    RETURN_IF_FAILED(turn(ctx, tally, tree));
    tree = &tally->turned;
    RETURN_IF_FAILED(gather_tips(ctx, tally, tree));
    RETURN_IF_FAILED(make_room(ctx, tally, tree->node_count));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->nodes, tally->node_count + tree->node_count));
    const int32_t start = (int32_t)tally->node_count, end = start + (int32_t)tree->node_count;
    for (int32_t i = 0; i < tree->node_count; i++) {
        const tip_set *set = &tally->sets[i];
        const int32_t clade = find_or_add(
            tally,
            (tallied_clade){
                .key = set->key, .tips = set->tips, .start = start, .end = end, .node = start + i});
        tally->clades[clade].trees++;
        tally->clades[clade].length += tree->nodes[i].length;
        tally->nodes[start + i] = (sample_node){clade, i ? start + tree->nodes[i].parent : -1};
    }
    tally->node_count += tree->node_count;
    tally->trees++;
    return PHYLONN_OK;
}

phylonn_status tally_label(phylonn_context *ctx, clade_tally *tally, phylonn_tree *tree)
{
    RETURN_IF_FAILED(gather_tips(ctx, tally, tree));
    for (int64_t i = 0; i < tree->node_count; i++) {
        if (!tree->nodes[i].children) continue;
        tip_set set = tally->sets[i];
        tree->nodes[i].label = -1;
        if (set.tips == tally->tips) continue;
        if (set.has_first && !tally->is_rooted)
            set = (tip_set){set.key ^ tally->sets[0].key, (int32_t)tally->tips - set.tips, false};
        const int32_t found = *slot_for(tally, set.key, set.tips);
        label_with_support(ctx, tree, i,
                           found ? tally_support(tally, &tally->clades[found - 1]) : 0);
    }
    return text_status(ctx, &tree->labels);
}
