#include "analysis/group_reader.h"

#include "analysis/kinship.h"
#include "analysis/sample.h"
#include "core/characters.h"

/* Past either bound a sample is thinned further, which bounds memory and time. */
enum { MOST_TREES = 2048, MOST_NODES = 4000000, ENOUGH_TREES = 128 };

/* Whether trees are a sample is judged on the first of them, before any is thinned away. */
enum { JUDGED_TREES = 2 * ENOUGH_TREES };

/* Among other clades, fewer trees of one are likelier to be rival datings than a sample. */
enum { LEAST_TREES_IN_PART = 10 };

static void drop_item(group_reader *source)
{
    if (source->has_item) reader_item_release(&source->item);
    source->has_item = false;
}

void group_reader_close(group_reader *source)
{
    drop_item(source);
    group_leave(&source->apart);
    text_release(&source->texts);
    tree_release(&source->scratch);
}

static phylonn_status peek(phylonn_context *ctx, group_reader *source)
{
    if (source->has_item || source->ended) return PHYLONN_OK;
    RETURN_IF_FAILED(ctx_poll(ctx));
    text_truncate(&source->texts, 0);
    RETURN_IF_FAILED(
        reader_take(ctx, source->reader, &source->texts, &source->item, &source->ended));
    source->has_item = !source->ended;
    return PHYLONN_OK;
}

/* Parses the next tree. If the input is at fault, `*tree` is NULL and the context says why. */
static phylonn_status parse_item(phylonn_context *ctx, group_reader *source,
                                 const phylonn_tree **tree)
{
    phylonn_status status =
        reader_item_tree(ctx, &source->item, &source->texts, &source->scratch, tree);
    return is_input_fault(status) ? PHYLONN_OK : status;
}

/* Hashes the names that the next tree's tips have before a clade is cut out of it. The hash is 0 if
 * no clade is cut out, or if the tree cannot be read. */
static phylonn_status hash_uncut_tips(phylonn_context *ctx, group_reader *source, uint64_t *hash)
{
    *hash = 0;
    if (!source->item.cuts->clade.count) return PHYLONN_OK;
    const pruning no_cuts = {0};
    reader_item whole = source->item;
    whole.cuts = &no_cuts;
    const phylonn_tree *tree = NULL;
    const phylonn_status status =
        reader_item_tree(ctx, &whole, &source->texts, &source->scratch, &tree);
    if (status == PHYLONN_OK) *hash = tip_names_hash(tree);
    return is_input_fault(status) ? PHYLONN_OK : status;
}

static phylonn_status hold_item(phylonn_context *ctx, const group_reader *source,
                                const phylonn_tree *tree, tree_group *group)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, group->trees, group->tree_count + 1));
    sampled_tree *sampled = &group->trees[group->tree_count++];
    *sampled = (sampled_tree){.position = source->item.position, .ordinal = source->trees_read};
    const char *name = reader_item_name(&source->item, &source->texts);
    if (name && !(sampled->name = mem_string(ctx, name))) return PHYLONN_ERR_MEMORY;
    if (tree) return tree_clone(ctx, tree, NULL, source->item.position, &sampled->tree);
    sampled->fault = mem_string(ctx, ctx->message);
    return sampled->fault ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

static bool is_same_file(const tree_group *group, const reader_item *item, int64_t last_position)
{
    return same_text(group->file, item->file) && last_position > 0 &&
           (item->position == 0 || item->position > last_position);
}

/* Keeps only the trees that have the tips of the last one, and returns their number. */
static int64_t keep_tips_of_last(const phylonn_tree **trees, int64_t count)
{
    const uint64_t tips = tip_names_hash(trees[count - 1]);
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++)
        if (tip_names_hash(trees[i]) == tips) trees[kept++] = trees[i];
    return kept;
}

/* Sets the finding of a group of up to JUDGED_TREES trees. They have the same tips, unless a clade
 * was cut out of them: the same named tips may span another clade in some trees of a sample. */
static phylonn_status judge_sample(phylonn_context *ctx, const group_reader *source,
                                   tree_group *group)
{
    const phylonn_tree *trees[JUDGED_TREES];
    int64_t count = 0;
    for (int64_t i = 0; i < group->tree_count; i++)
        if (group->trees[i].tree) trees[count++] = group->trees[i].tree;
    if (group->is_part && count < LEAST_TREES_IN_PART) {
        if (source->has_other_tips) group->finding = FOUND_OTHER_TIPS;
        return PHYLONN_OK;
    }
    if (count < 2 || 2 * count < group->tree_count) return PHYLONN_OK;
    const int64_t alike = keep_tips_of_last(trees, count);
    if (alike < 2 || 2 * alike < count) {
        group->finding = has_species_names(trees[0]) ? FOUND_SAMPLE : FOUND_OTHER_TIPS;
        return PHYLONN_OK;
    }
    bool is_sample;
    RETURN_IF_FAILED(are_of_one_clade(ctx, trees, alike, &is_sample));
    group->finding = is_sample ? FOUND_SAMPLE : FOUND_OTHER_SHAPES;
    return PHYLONN_OK;
}

static bool needs_thinning(const tree_group *group)
{
    const phylonn_tree *last = group->trees[group->tree_count - 1].tree;
    return last && group->tree_count >= 2 * (int64_t)ENOUGH_TREES &&
           (group->tree_count > MOST_TREES || group->tree_count * last->node_count > MOST_NODES);
}

/* Reads on to the end of the file, or under POOL_SAMPLES until the tips change or the trees prove
 * to be no sample. If the file itself is damaged, the last tree has the position 0 and says why. */
static phylonn_status read_sample(phylonn_context *ctx, group_reader *source, tree_group *group)
{
    const bool decides = source->rules->pooling == POOL_SAMPLES;
    uint64_t tips = 0; /* the hash of their names, once a tree has been read */
    uint64_t uncut_tips = 0;
    source->trees_read = 0;
    group->start = source->position;
    group->is_part = group->start > 0;
    source->has_other_tips &= group->is_part;
    for (int64_t stride = 1;; source->trees_read++) {
        RETURN_IF_FAILED(peek(ctx, source));
        if (source->trees_read &&
            !(source->has_item && is_same_file(group, &source->item, source->position)))
            break;
        const bool is_held = source->item.position == 0 || source->trees_read % stride == 0;
        const phylonn_tree *tree = NULL;
        uint64_t own_uncut_tips = 0;
        if (decides) RETURN_IF_FAILED(hash_uncut_tips(ctx, source, &own_uncut_tips));
        if (is_held || decides) RETURN_IF_FAILED(parse_item(ctx, source, &tree));
        const uint64_t own_tips = decides && tree ? tip_names_hash(tree) : tips;
        const bool tips_change =
            tips && own_tips != tips && (!uncut_tips || own_uncut_tips != uncut_tips);
        const bool is_rejected =
            decides && source->trees_read == JUDGED_TREES && group->finding != FOUND_SAMPLE;
        if (tips_change || is_rejected) {
            source->has_other_tips |= tips_change;
            group->is_part = true;
            return PHYLONN_OK;
        }
        tips = own_tips;
        if (tree) uncut_tips = own_uncut_tips;
        group->end = source->position = source->item.position;
        if (is_held) RETURN_IF_FAILED(hold_item(ctx, source, tree, group));
        drop_item(source);
        if (source->rules->pooling == POOL_NEVER) return PHYLONN_OK;
        if (decides && source->trees_read + 1 == JUDGED_TREES)
            RETURN_IF_FAILED(judge_sample(ctx, source, group));
        if ((!decides || group->finding == FOUND_SAMPLE) && needs_thinning(group))
            sample_thin(group, 0, stride *= 2);
    }
    /* Thinning may have passed over the file's last trees. The reader has counted them, unless its
     * trees are in memory and from several files. */
    if (!group->file || source->reader->paths) group->end = source->reader->trees_in_last_file;
    source->position = 0;
    return PHYLONN_OK;
}

/* Makes a group of the next of the trees that were set apart. */
static phylonn_status take_apart(phylonn_context *ctx, group_reader *source, tree_group **out)
{
    tree_group *all = source->apart;
    RETURN_IF_FAILED(group_create(ctx, source->rules, all->file, out));
    tree_group *group = *out;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, group->trees, 1));
    group->trees[group->tree_count++] = all->trees[source->next_apart];
    group->finding = all->finding;
    all->trees[source->next_apart++] = (sampled_tree){0};
    if (source->next_apart < all->tree_count) return PHYLONN_OK;
    group_leave(&source->apart);
    source->next_apart = 0;
    return PHYLONN_OK;
}

/* Takes the trees of the next group, if any are left. */
static phylonn_status take_trees(phylonn_context *ctx, group_reader *source, tree_group **out)
{
    if (source->apart) return take_apart(ctx, source, out);
    RETURN_IF_FAILED(peek(ctx, source));
    if (source->ended) return PHYLONN_OK;
    RETURN_IF_FAILED(group_create(ctx, source->rules, source->item.file, out));
    tree_group *group = *out;
    RETURN_IF_FAILED(read_sample(ctx, source, group));
    if (source->rules->pooling != POOL_SAMPLES) return PHYLONN_OK;
    if (source->trees_read < JUDGED_TREES) RETURN_IF_FAILED(judge_sample(ctx, source, group));
    if (group->finding == FOUND_SAMPLE || group->tree_count == 1) return PHYLONN_OK;
    source->apart = group;
    return take_apart(ctx, source, out);
}

phylonn_status group_reader_next(phylonn_context *ctx, group_reader *source, tree_group **out)
{
    *out = NULL;
    RETURN_IF_FAILED(take_trees(ctx, source, out));
    if (!*out) return PHYLONN_OK;
    return sample_settle(ctx, source->reader->selection.has_burnin, *out);
}
