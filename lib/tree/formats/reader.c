#include "tree/formats/reader.h"

#include "core/memory.h"
#include "os/file.h"
#include "tree/chronogram.h"
#include "tree/formats/hybrids.h"
#include "tree/formats/newick.h"
#include "tree/formats/splitter.h"

#include <string.h>

struct phylonn_reader {
    /* One of these three, or else the splitter's text. */
    const phylonn_tree *const *trees;
    phylonn_tree_callback callback;
    char **paths;
    const char *const *file_names; /* the caller's, one for each path; or NULL */
    void *user;
    int64_t count, next;
    tree_splitter splitter;
    bool is_open;
    int64_t position; /* trees taken from the open file */
    int64_t bytes_done, bytes_total;
    int64_t trees_in_last_file;
    tree_selection selection;
    int64_t burnt; /* trees to pass over in the open file */
    bool has_pipe, has_remarked;
    int64_t taken, shard_end; /* items; the end is 0 if there is none */
};

void phylonn_reader_free(phylonn_reader *reader)
{
    if (!reader) return;
    splitter_close(&reader->splitter);
    selection_release(&reader->selection);
    for (int64_t i = 0; reader->paths && i < reader->count; i++) mem_free(reader->paths[i]);
    mem_free(reader->paths);
    mem_free(reader);
}

static phylonn_status deliver(phylonn_status status, phylonn_reader *reader, phylonn_reader **out)
{
    if (status == PHYLONN_OK)
        *out = reader;
    else
        phylonn_reader_free(reader);
    return status;
}

static phylonn_status keep_paths(phylonn_context *ctx, phylonn_reader *reader,
                                 const char *const *paths, int64_t count)
{
    reader->paths = mem_zeroed(ctx, count, sizeof *reader->paths);
    if (!reader->paths) return PHYLONN_ERR_MEMORY;
    reader->count = count;
    for (int64_t i = 0; i < count; i++) {
        if (!paths[i]) return ctx_null_argument(ctx, "phylonn_reader_open");
        reader->paths[i] = mem_string(ctx, paths[i]);
        if (!reader->paths[i]) return PHYLONN_ERR_MEMORY;
        const file_facts file = os_file_facts(paths[i]);
        reader->has_pipe |= strcmp(paths[i], "-") == 0 || (file.exists && !file.is_regular);
        reader->bytes_total += file.size;
    }
    if (reader->has_pipe) reader->bytes_total = 0;
    return PHYLONN_OK;
}

phylonn_status phylonn_reader_open(phylonn_context *ctx, const char *const *paths, int64_t count,
                                   phylonn_reader **out)
{
    if (out) *out = NULL;
    if (!ctx || !paths || !out) return ctx_null_argument(ctx, __func__);
    if (count < 1) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "no tree file was named");
    phylonn_reader *reader = mem_zeroed(ctx, 1, sizeof *reader);
    if (!reader) return PHYLONN_ERR_MEMORY;
    return deliver(keep_paths(ctx, reader, paths, count), reader, out);
}

phylonn_status phylonn_reader_open_text(phylonn_context *ctx, const char *text, size_t length,
                                        phylonn_reader **out)
{
    if (out) *out = NULL;
    if (!ctx || !text || !out) return ctx_null_argument(ctx, __func__);
    phylonn_reader *reader = mem_zeroed(ctx, 1, sizeof *reader);
    if (!reader) return PHYLONN_ERR_MEMORY;
    reader->is_open = true;
    return deliver(splitter_open_text(ctx, &reader->splitter, text, (int64_t)length), reader, out);
}

phylonn_status phylonn_reader_open_trees(phylonn_context *ctx, const phylonn_tree *const *trees,
                                         int64_t count, phylonn_reader **out)
{
    if (out) *out = NULL;
    if (!ctx || !trees || !out) return ctx_null_argument(ctx, __func__);
    if (count < 0) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the count of trees is negative");
    for (int64_t i = 0; i < count; i++)
        if (!trees[i])
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "tree %lld is NULL", (long long)i + 1);
    *out = mem_copy(ctx, &(phylonn_reader){.trees = trees, .count = count}, sizeof **out);
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

phylonn_status phylonn_reader_open_callback(phylonn_context *ctx, phylonn_tree_callback callback,
                                            void *user, int64_t count, phylonn_reader **out)
{
    if (out) *out = NULL;
    if (!ctx || !callback || !out) return ctx_null_argument(ctx, __func__);
    if (count < 0) return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the count of trees is negative");
    phylonn_reader reader = {.callback = callback, .user = user, .count = count};
    *out = mem_copy(ctx, &reader, sizeof reader);
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

phylonn_status phylonn_reader_name_files(phylonn_context *ctx, phylonn_reader *reader,
                                         const char *const *names, int64_t count)
{
    if (!ctx || !reader || !names) return ctx_null_argument(ctx, __func__);
    if (!reader->paths || count != reader->count)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "give one name for each file of the reader");
    reader->file_names = names;
    return PHYLONN_OK;
}

phylonn_status reader_open_again(phylonn_context *ctx, const phylonn_reader *reader,
                                 phylonn_reader **out)
{
    *out = NULL;
    if (reader->has_pipe) return PHYLONN_OK;
    if (reader->trees) return phylonn_reader_open_trees(ctx, reader->trees, reader->count, out);
    if (reader->callback)
        return phylonn_reader_open_callback(ctx, reader->callback, reader->user, reader->count,
                                            out);
    const text_buffer *text = &reader->splitter.window;
    RETURN_IF_FAILED(
        reader->paths
            ? phylonn_reader_open(ctx, (const char *const *)reader->paths, reader->count, out)
            : phylonn_reader_open_text(ctx, text_string(text), (size_t)text->length, out));
    (*out)->file_names = reader->file_names;
    if (!reader->selection.column) return PHYLONN_OK;
    (*out)->selection.column = mem_string(ctx, reader->selection.column);
    if ((*out)->selection.column) return PHYLONN_OK;
    phylonn_reader_free(*out);
    *out = NULL;
    return PHYLONN_ERR_MEMORY;
}

static bool is_ready_made(const phylonn_reader *reader)
{
    return reader->trees || reader->callback;
}

int64_t reader_done(const phylonn_reader *reader)
{
    return is_ready_made(reader) ? reader->next
                                 : reader->bytes_done + input_offset(&reader->splitter.input);
}

int64_t reader_total(const phylonn_reader *reader)
{
    return is_ready_made(reader) ? reader->count : reader->bytes_total;
}

int64_t reader_most_items(const phylonn_reader *reader)
{
    return is_ready_made(reader) ? reader->count : INT64_MAX;
}

int64_t reader_likely_tips(const phylonn_reader *reader)
{
    enum { BYTES_TO_A_TIP = 30 };
    int64_t tips = reader->bytes_total / BYTES_TO_A_TIP;
    for (int64_t i = 0; reader->trees && i < reader->count; i++) tips += reader->trees[i]->tips;
    return tips;
}

int64_t reader_file_count(const phylonn_reader *reader)
{
    return reader->paths ? reader->count : 0;
}

int64_t reader_trees_in_last_file(const phylonn_reader *reader)
{
    return is_ready_made(reader) ? reader->count : reader->trees_in_last_file;
}

const tree_selection *reader_selection(const phylonn_reader *reader)
{
    return &reader->selection;
}

void reader_set_tolerance(phylonn_reader *reader, double tolerance)
{
    reader->selection.cuts.tolerance = MAX(tolerance, NEGLIGIBLE_SHARE);
}

int64_t reader_items_taken(const phylonn_reader *reader)
{
    return reader->taken;
}

static phylonn_status pass_items(phylonn_context *ctx, phylonn_reader *reader, int64_t end)
{
    text_buffer texts = {0};
    phylonn_status status = PHYLONN_OK;
    for (bool ended = false; status == PHYLONN_OK && !ended && reader->taken < end;) {
        reader_item item;
        text_truncate(&texts, 0);
        status = reader_take(ctx, reader, &texts, &item, &ended);
        if (status != PHYLONN_OK) break;
        reader_item_release(&item);
        status = ctx_poll(ctx);
    }
    text_release(&texts);
    return status;
}

static phylonn_status go_to_shard(phylonn_context *ctx, phylonn_reader *reader)
{
    if (!reader->paths || reader->has_pipe)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a shard needs its trees in files, since they are counted first");
    ctx_begin_stage(ctx, "counting", 0);
    RETURN_IF_FAILED(pass_items(ctx, reader, INT64_MAX));
    const int64_t first = shard_first(reader->selection.part, reader->taken),
                  end = shard_end(reader->selection.part, reader->taken);
    reader->next = reader->taken = reader->bytes_done = 0;
    reader->shard_end = end;
    return pass_items(ctx, reader, first);
}

phylonn_status phylonn_reader_select(phylonn_context *ctx, phylonn_reader *reader,
                                     const phylonn_select_options *options)
{
    if (!ctx || !reader) return ctx_null_argument(ctx, __func__);
    if (reader->next || reader->position)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "select before the first tree is read");
    selection_release(&reader->selection);
    phylonn_status status = selection_configure(ctx, options, &reader->selection);
    if (status == PHYLONN_OK && is_ready_made(reader)) {
        reader->burnt = selection_burnin(&reader->selection, reader->count);
        status = selection_require_rest(ctx, reader->burnt, reader->count);
    } else if (status == PHYLONN_OK && !reader->paths) {
        status = selection_burnin_of(ctx, &reader->selection, &reader->splitter, &reader->burnt);
    }
    if (status == PHYLONN_OK && reader->selection.part.count > 1) status = go_to_shard(ctx, reader);
    if (status == PHYLONN_OK) return status;
    selection_release(&reader->selection);
    reader->burnt = 0;
    return status;
}

static bool is_passed_over(const phylonn_reader *reader, int64_t index)
{
    return index < reader->burnt || (index - reader->burnt) % MAX(reader->selection.thin, 1);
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
        RETURN_IF_FAILED(
            selection_burnin_of(ctx, &reader->selection, &reader->splitter, &reader->burnt));
    }
    for (;; reader->position++) {
        RETURN_IF_FAILED(
            splitter_next(ctx, &reader->splitter, reader->selection.column, statement));
        if (!statement->text || !is_passed_over(reader, reader->position)) break;
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    if (statement->text) return PHYLONN_OK;
    if (reader->position) return selection_require_rest(ctx, reader->burnt, reader->position);
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s: no tree found; expected Newick, such as ((A:1,B:1):1,C:2); or a NEXUS "
                    "TREES block",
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

void reader_item_release(reader_item *item)
{
    translation_release(item->names);
    phylonn_tree_free(item->owned);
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
            text_append(ctx, texts, statement.text, statement.length);
            const char *given = reader->file_names ? reader->file_names[reader->next - 1] : NULL;
            if (given && *given) statement.name = given;
            if (statement.name) {
                text_append(ctx, texts, "", 1);
                item->name = texts->length;
                text_add(ctx, texts, statement.name);
            }
            item->position = ++reader->position;
            item->place = statement.place;
            item->clock_rate = statement.clock_rate;
            item->names = texts->failed ? NULL : translation_share(statement.names);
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
    if (texts->failed) translation_release(item->names);
    return text_status(ctx, texts);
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
        RETURN_IF_FAILED(tree_set_name(ctx, scratch, reader_item_name(item, texts)));
    }
    if (pruning_cuts(item->cuts)) RETURN_IF_FAILED(pruning_apply(ctx, item->cuts, tree, scratch));
    *out = pruning_cuts(item->cuts) ? scratch : tree;
    return PHYLONN_OK;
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

phylonn_status reader_next_tree(phylonn_context *ctx, phylonn_reader *reader, phylonn_tree **out)
{
    *out = NULL;
    text_buffer texts = {0};
    phylonn_tree scratch = {0};
    reader_item item;
    bool ended;
    phylonn_status status = reader_take(ctx, reader, &texts, &item, &ended);
    if (status == PHYLONN_OK && !ended) {
        const phylonn_tree *tree;
        status = reader_item_tree(ctx, &item, &texts, &scratch, &tree);
        if (status == PHYLONN_OK) status = reader_remark_on(ctx, reader, tree, &item);
        if (status == PHYLONN_OK) status = tree_clone(ctx, tree, item.file, item.position, out);
        reader_item_release(&item);
    }
    tree_release(&scratch);
    text_release(&texts);
    return status;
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
