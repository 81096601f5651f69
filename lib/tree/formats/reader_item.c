/* Turns an item into a tree. This needs no reader, so any thread can do it. */
#include "tree/formats/dialects.h"
#include "tree/formats/newick.h"
#include "tree/formats/reader.h"

void reader_item_release(reader_item *item)
{
    translation_release(item->names);
    phylonn_tree_free(item->owned);
    item->names = NULL;
    item->owned = NULL;
}

const char *reader_item_name(const reader_item *item, const text_buffer *texts)
{
    if (item->tree) return phylonn_tree_name(item->tree);
    return item->name ? texts->data + item->name : NULL;
}

phylonn_status reader_item_tree(phylonn_context *ctx, const reader_item *item,
                                const text_buffer *texts, phylonn_tree *scratch,
                                const phylonn_tree **out)
{
    *out = NULL;
    const phylonn_tree *tree = item->tree ? item->tree : scratch;
    if (item->tree) {
        RETURN_IF_FAILED(refuse_hybrids(ctx, tree));
    } else {
        const char *text = texts->data + item->text;
        if (item->status != PHYLONN_OK) return ctx_fail(ctx, item->status, "%s", text);
        RETURN_IF_FAILED(
            newick_parse(ctx, text, item->file, item->place, item->clock_rate, scratch));
        RETURN_IF_FAILED(translation_apply(ctx, item->names, item->file, scratch));
        if (item->name) text_add(ctx, &scratch->name, texts->data + item->name);
        RETURN_IF_FAILED(text_status(ctx, &scratch->name));
    }
    const bool is_cut =
        item->cuts->drop.count || item->cuts->clade.count || item->cuts->drops_extinct;
    if (is_cut && tree != scratch) RETURN_IF_FAILED(tree_copy(ctx, tree, scratch));
    if (is_cut) RETURN_IF_FAILED(pruning_apply(ctx, item->cuts, scratch));
    *out = is_cut ? scratch : tree;
    return PHYLONN_OK;
}
