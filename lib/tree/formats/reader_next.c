/* Takes a reader's items in order, passing over the burn-in, thinned trees and other shards. */
#include "tree/formats/reader.h"

#include <string.h>

static bool is_passed_over(const phylonn_reader *reader, int64_t index)
{
    if (index < reader->burnt) return true;
    return (index - reader->burnt) % MAX(reader->selection.thin, 1) != 0;
}

static void close_file(phylonn_reader *reader)
{
    reader->bytes_done += input_offset(&reader->splitter.input);
    splitter_close(&reader->splitter);
    reader->is_open = false;
    if (reader->position) reader->trees_in_last_file = reader->position;
    reader->position = 0;
}

static phylonn_status next_statement(phylonn_context *ctx, phylonn_reader *reader,
                                     tree_statement *statement)
{
    if (!reader->is_open) {
        reader->is_open = true;
        RETURN_IF_FAILED(splitter_open(ctx, &reader->splitter, reader->paths[reader->next++]));
        RETURN_IF_FAILED(reader_find_burnin(ctx, reader));
    }
    for (;; reader->position++) {
        RETURN_IF_FAILED(
            splitter_next(ctx, &reader->splitter, reader->selection.column, statement));
        if (!statement->text || !is_passed_over(reader, reader->position)) break;
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    if (statement->text) return PHYLONN_OK;
    if (reader->position) return reader_require_rest(ctx, reader, reader->position);
    return ctx_fail(
        ctx, PHYLONN_ERR_FORMAT,
        "%s: no tree was found; expected Newick, such as ((A:1,B:1):1,C:2); or a NEXUS TREES block",
        reader->splitter.file ? reader->splitter.file : "the text");
}

static phylonn_status take_tree(phylonn_context *ctx, phylonn_reader *reader, reader_item *item)
{
    int64_t index = reader->next++;
    reader->taken++;
    if (reader->callback) {
        ctx_set_message(ctx, "the caller could not make tree %lld", (long long)index + 1);
        phylonn_status status = reader->callback(ctx, reader->user, index, &item->owned);
        if (status != PHYLONN_OK || !item->owned) {
            reader_item_release(item);
            return status == PHYLONN_OK ? PHYLONN_ERR_ARGUMENT : status;
        }
    }
    item->tree = reader->callback ? item->owned : reader->trees[index];
    item->file = item->tree->file;
    item->position = item->file ? item->tree->position : index + 1;
    return PHYLONN_OK;
}

/* Copies the tree's text to `texts`, followed by its name if it has one. */
static void take_statement(phylonn_context *ctx, phylonn_reader *reader,
                           const tree_statement *statement, text_buffer *texts, reader_item *item)
{
    text_append(ctx, texts, statement->text, statement->length);
    const char *given = reader->file_names ? reader->file_names[reader->next - 1] : NULL;
    const char *name = given && *given ? given : statement->name;
    if (name) {
        text_append(ctx, texts, "", 1);
        item->name = texts->length;
        text_add(ctx, texts, name);
    }
    item->position = ++reader->position;
    item->place = statement->place;
    item->clock_rate = statement->clock_rate;
    item->names = translation_share(statement->names);
}

phylonn_status reader_take(phylonn_context *ctx, phylonn_reader *reader, text_buffer *texts,
                           reader_item *item, bool *ended)
{
    *item = (reader_item){.text = texts->length, .cuts = &reader->selection.cuts};
    while (is_ready_made(reader) && reader->next < reader->count &&
           is_passed_over(reader, reader->next))
        reader->next++;
    for (;;) {
        *ended = (!reader->is_open && reader->next == reader->count) ||
                 (reader->shard_end && reader->taken == reader->shard_end);
        if (*ended) return PHYLONN_OK;
        if (is_ready_made(reader)) return take_tree(ctx, reader, item);
        tree_statement statement = {0};
        item->status = next_statement(ctx, reader, &statement);
        item->file = reader->splitter.file;
        if (item->status == PHYLONN_OK && statement.text) {
            take_statement(ctx, reader, &statement, texts, item);
            break;
        }
        close_file(reader);
        if (item->status == PHYLONN_OK) continue;
        if (!is_input_fault(item->status)) return item->status;
        text_add(ctx, texts, ctx->message);
        break;
    }
    reader->taken++;
    text_append(ctx, texts, "", 1);
    if (texts->failed) reader_item_release(item);
    return text_status(ctx, texts);
}

phylonn_status reader_advance(phylonn_context *ctx, phylonn_reader *reader, bool *ended)
{
    reader_item_release(&reader->item);
    text_truncate(&reader->texts, 0);
    return reader_take(ctx, reader, &reader->texts, &reader->item, ended);
}

phylonn_status reader_remark_on(phylonn_context *ctx, phylonn_reader *reader,
                                const phylonn_tree *tree, const reader_item *item)
{
    if (reader->has_remarked) return PHYLONN_OK;
    text_buffer remark = {0};
    tree_describe_reading(ctx, tree, &remark);
    const phylonn_status status = text_status(ctx, &remark);
    reader->has_remarked = remark.length > 0;
    if (status == PHYLONN_OK && reader->has_remarked)
        ctx_remark(ctx, "%s%stree %lld (and any others like it): %s", item->file ? item->file : "",
                   item->file ? ", " : "", (long long)item->position, remark.data);
    text_release(&remark);
    return status;
}

phylonn_status reader_lend_tree(phylonn_context *ctx, phylonn_reader *reader,
                                const phylonn_tree **out)
{
    *out = NULL;
    bool ended;
    RETURN_IF_FAILED(reader_advance(ctx, reader, &ended));
    if (ended) return PHYLONN_OK;
    RETURN_IF_FAILED(reader_item_tree(ctx, &reader->item, &reader->texts, &reader->scratch, out));
    return reader_remark_on(ctx, reader, *out, &reader->item);
}

phylonn_status reader_next_tree(phylonn_context *ctx, phylonn_reader *reader, phylonn_tree **out)
{
    *out = NULL;
    const phylonn_tree *tree;
    RETURN_IF_FAILED(reader_lend_tree(ctx, reader, &tree));
    return tree ? tree_clone(ctx, tree, reader->item.file, reader->item.position, out) : PHYLONN_OK;
}

phylonn_status phylonn_reader_next(phylonn_context *ctx, phylonn_reader *reader, phylonn_tree **out)
{
    if (out) *out = NULL;
    if (!ctx || !reader || !out) return ctx_null_argument(ctx, __func__);
    ctx_begin_stage(ctx, "reading", 0);
    return reader_next_tree(ctx, reader, out);
}

phylonn_status phylonn_tree_parse(phylonn_context *ctx, const char *text, phylonn_tree **out)
{
    if (out) *out = NULL;
    if (!ctx || !text || !out) return ctx_null_argument(ctx, __func__);
    phylonn_reader *reader;
    RETURN_IF_FAILED(phylonn_reader_open_text(ctx, text, strlen(text), &reader));
    phylonn_status status = reader_next_tree(ctx, reader, out);
    phylonn_reader_free(reader);
    return status;
}
