/* Opens and frees readers, and answers questions about them. */
#include "core/memory.h"
#include "os/file.h"
#include "tree/chronogram.h"
#include "tree/formats/reader.h"

#include <string.h>

void phylonn_reader_free(phylonn_reader *reader)
{
    if (!reader) return;
    splitter_close(&reader->splitter);
    reader_drop_selection(reader);
    reader_item_release(&reader->item);
    text_release(&reader->texts);
    tree_release(&reader->scratch);
    for (int64_t i = 0; reader->paths && i < reader->count; i++) mem_free(reader->paths[i]);
    mem_free(reader->paths);
    mem_free(reader);
}

static phylonn_status deliver(phylonn_status status, phylonn_reader *reader, phylonn_reader **out)
{
    *out = status == PHYLONN_OK ? reader : NULL;
    if (status != PHYLONN_OK) phylonn_reader_free(reader);
    return status;
}

static phylonn_status copy_paths(phylonn_context *ctx, phylonn_reader *reader,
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
        reader->total += file.size;
    }
    if (reader->has_pipe) reader->total = 0;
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
    return deliver(copy_paths(ctx, reader, paths, count), reader, out);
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

/* Opens a reader of the trees or the callback that `source` names. */
static phylonn_status open_ready_made(phylonn_context *ctx, phylonn_reader source,
                                      phylonn_reader **out)
{
    if (source.count < 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the count of trees is negative");
    source.total = source.trees_in_last_file = source.count;
    *out = mem_copy(ctx, &source, sizeof source);
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

phylonn_status phylonn_reader_open_trees(phylonn_context *ctx, const phylonn_tree *const *trees,
                                         int64_t count, phylonn_reader **out)
{
    if (out) *out = NULL;
    if (!ctx || !trees || !out) return ctx_null_argument(ctx, __func__);
    for (int64_t i = 0; i < count; i++)
        if (!trees[i])
            return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "tree %lld is NULL", (long long)i + 1);
    return open_ready_made(ctx, (phylonn_reader){.trees = trees, .count = count}, out);
}

phylonn_status phylonn_reader_open_callback(phylonn_context *ctx, phylonn_tree_callback callback,
                                            void *user, int64_t count, phylonn_reader **out)
{
    if (out) *out = NULL;
    if (!ctx || !callback || !out) return ctx_null_argument(ctx, __func__);
    const phylonn_reader source = {.callback = callback, .user = user, .count = count};
    return open_ready_made(ctx, source, out);
}

phylonn_status phylonn_reader_name_files(phylonn_context *ctx, phylonn_reader *reader,
                                         const char *const *names, int64_t count)
{
    if (!ctx || !reader || !names) return ctx_null_argument(ctx, __func__);
    if (!reader->paths || count != reader->count)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "give one name for each file that the reader reads");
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
    return deliver((*out)->selection.column ? PHYLONN_OK : PHYLONN_ERR_MEMORY, *out, out);
}

int64_t reader_done(const phylonn_reader *reader)
{
    return is_ready_made(reader) ? reader->next
                                 : reader->bytes_done + input_offset(&reader->splitter.input);
}

int64_t reader_most_items(const phylonn_reader *reader)
{
    return is_ready_made(reader) ? reader->count : INT64_MAX;
}

int64_t reader_likely_tips(const phylonn_reader *reader)
{
    enum { BYTES_TO_A_TIP = 30 };
    int64_t tips = reader->paths ? reader->total / BYTES_TO_A_TIP : 0;
    for (int64_t i = 0; reader->trees && i < reader->count; i++) tips += reader->trees[i]->tips;
    return tips;
}

void reader_set_tolerance(phylonn_reader *reader, double tolerance)
{
    reader->selection.cuts.tolerance = MAX(tolerance, NEGLIGIBLE_SHARE);
}
