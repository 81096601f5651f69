#include "run/output.h"

#include "core/memory.h"
#include "core/output.h"
#include "os/folder.h"
#include "run/shard_mark.h"
#include "table/table_format.h"

enum { PENDING_BYTES = 1 << 16 };

struct phylonn_output {
    output_file file;
    phylonn_format format; /* of the table that was begun, or 0 */
    int64_t rows;          /* of that table, so far */
    text_buffer pending;   /* rows that are formatted and not yet written */
    bool is_begun, is_shard;
    shard_marker marker;
};

static int discard(UNUSED void *user, UNUSED const void *bytes, UNUSED size_t count)
{
    return 0;
}

phylonn_status phylonn_output_open(phylonn_context *ctx, const char *path, phylonn_output **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    if (ctx->cluster.rank) return phylonn_output_open_callback(ctx, discard, NULL, out);
    phylonn_output *output = mem_zeroed(ctx, 1, sizeof *output);
    if (!output) return PHYLONN_ERR_MEMORY;
    phylonn_status status = output_file_open(ctx, &output->file, path);
    if (status == PHYLONN_OK)
        *out = output;
    else
        phylonn_output_free(output);
    return status;
}

phylonn_status phylonn_output_open_callback(phylonn_context *ctx, phylonn_write_callback callback,
                                            void *user, phylonn_output **out)
{
    if (out) *out = NULL;
    if (!ctx || !callback || !out) return ctx_null_argument(ctx, __func__);
    *out = mem_copy(ctx, &(phylonn_output){.file = {.callback = callback, .user = user}},
                    sizeof **out);
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

phylonn_status phylonn_output_set_shard(phylonn_context *ctx, phylonn_output *output,
                                        const char *part, const char *job)
{
    if (!ctx || !output || !part || !job) return ctx_null_argument(ctx, __func__);
    if (output->is_begun)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "set an output's shard before writing to it");
    RETURN_IF_FAILED(shard_marker_begin(ctx, &output->marker, part, job));
    output->is_shard = true;
    return PHYLONN_OK;
}

static phylonn_status write_marked(phylonn_context *ctx, phylonn_output *output, const void *bytes,
                                   size_t count, bool is_end)
{
    shard_marker *marker = &output->marker;
    RETURN_IF_FAILED(shard_marker_add(ctx, marker, output->format, bytes, count, is_end));
    return output_file_write(ctx, &output->file, marker->marked.data,
                             (size_t)marker->marked.length);
}

phylonn_status phylonn_output_write(phylonn_context *ctx, phylonn_output *output, const void *bytes,
                                    size_t count)
{
    if (!ctx || !output || (!bytes && count)) return ctx_null_argument(ctx, __func__);
    output->is_begun = true;
    return output->is_shard ? write_marked(ctx, output, bytes, count, false)
                            : output_file_write(ctx, &output->file, bytes, count);
}

static phylonn_status write_pending(phylonn_context *ctx, phylonn_output *output)
{
    RETURN_IF_FAILED(text_status(ctx, &output->pending));
    RETURN_IF_FAILED(
        phylonn_output_write(ctx, output, output->pending.data, (size_t)output->pending.length));
    text_truncate(&output->pending, 0);
    return PHYLONN_OK;
}

phylonn_status phylonn_output_write_table(phylonn_context *ctx, phylonn_output *output,
                                          const phylonn_table *table, phylonn_format format)
{
    if (!ctx || !output || !table) return ctx_null_argument(ctx, __func__);
    if (format < PHYLONN_CSV || format > PHYLONN_JSON ||
        (output->format && output->format != format))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the format is unknown, or changed midway");
    RETURN_IF_FAILED(require_replaceable(ctx, text_string(&output->file.path),
                                         output->file.old_contents, PHYLONN_CONTENTS_OTHER));
    if (!output->format) table_format_header(ctx, &output->pending, table, format);
    output->format = format;
    for (int64_t row = 0; row < phylonn_table_rows(table); row++) {
        table_format_row(ctx, &output->pending, table, row, output->rows == 0, format);
        output->rows++;
        if (output->pending.length >= PENDING_BYTES) RETURN_IF_FAILED(write_pending(ctx, output));
    }
    RETURN_IF_FAILED(write_pending(ctx, output));
    /* A table without room must fail before the trees that it describes are committed. */
    return output_file_flush(ctx, &output->file);
}

phylonn_status phylonn_output_commit(phylonn_context *ctx, phylonn_output *output)
{
    if (!ctx || !output) return ctx_null_argument(ctx, __func__);
    text_add(ctx, &output->pending, table_format_ending(output->format));
    RETURN_IF_FAILED(write_pending(ctx, output));
    if (output->is_shard) RETURN_IF_FAILED(write_marked(ctx, output, NULL, 0, true));
    return output_file_commit(ctx, &output->file);
}

void phylonn_output_free(phylonn_output *output)
{
    if (!output) return;
    output_file_close(&output->file);
    text_release(&output->pending);
    shard_marker_release(&output->marker);
    mem_free(output);
}

phylonn_status output_finish(phylonn_context *ctx, phylonn_status status, phylonn_output *output)
{
    if (status == PHYLONN_OK) status = phylonn_output_commit(ctx, output);
    phylonn_output_free(output);
    return status;
}

phylonn_status output_save(phylonn_context *ctx, const char *path, const void *bytes, size_t count)
{
    phylonn_output *output;
    RETURN_IF_FAILED(phylonn_output_open(ctx, path, &output));
    return output_finish(ctx, phylonn_output_write(ctx, output, bytes, count), output);
}

bool output_suits_nexus(const phylonn_output *output)
{
    const char *path = text_string(&output->file.path);
    return *path && !ends_with(path, ".nwk") && !ends_with(path, ".newick") &&
           !ends_with(path, ".nwk.gz") && !ends_with(path, ".newick.gz");
}

bool outputs_collide(const phylonn_output *a, const phylonn_output *b)
{
    return a == b || os_is_same_place(text_string(&a->file.path), text_string(&b->file.path));
}
