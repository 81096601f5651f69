#include "core/output.h"

#include "core/contents.h"

#include <errno.h>

/* Turns an errno value, or 0, into a status. A failure finishes the output. */
static phylonn_status status_of(phylonn_context *ctx, output_file *output, int code)
{
    if (!code) return PHYLONN_OK;
    output->is_finished = true;
    if (code == ENOMEM) return ctx_out_of_memory(ctx);
    return ctx_check_errno(ctx, output->path.length ? output->path.data : "output", "write", code);
}

phylonn_status output_file_open(phylonn_context *ctx, output_file *output, const char *path)
{
    char resolved[OS_PATH_SIZE];
    const bool is_direct = os_is_written_directly(path);
    text_add(ctx, &output->path, is_direct ? path : os_real_path(path, resolved));
    RETURN_IF_FAILED(text_status(ctx, &output->path));
    if (!*path) return status_of(ctx, output, ENOENT);
    if (os_file_facts(path).exists)
        RETURN_IF_FAILED(status_of(ctx, output, os_check_writable(path)));
    RETURN_IF_FAILED(old_file_watch(ctx, path, &output->old));
    RETURN_IF_FAILED(old_file_require_unread(ctx, &output->old, path));
    if (is_direct) output->old.contents = PHYLONN_CONTENTS_OTHER; /* it is added to, not replaced */
    output->is_compressed = ends_with(path, ".gz");
    return status_of(
        ctx, output,
        os_writer_open(&output->writer, output->path.data, is_direct, output->is_compressed));
}

phylonn_status output_file_write(phylonn_context *ctx, output_file *output, const void *bytes,
                                 size_t count)
{
    if (output->is_finished)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the output is committed, or has failed");
    RETURN_IF_FAILED(old_file_require_unread(ctx, &output->old, text_string(&output->path)));
    if (count == 0) return PHYLONN_OK;
    return status_of(ctx, output,
                     output->callback ? output->callback(output->user, bytes, count)
                                      : os_writer_write(&output->writer, bytes, count));
}

phylonn_status output_file_flush(phylonn_context *ctx, output_file *output)
{
    if (output->callback || output->is_compressed) return PHYLONN_OK;
    return status_of(ctx, output, os_writer_flush(&output->writer));
}

/* Any caller may write any bytes, so only the finished file shows what they are. */
static phylonn_status require_like_old_file(phylonn_context *ctx, const output_file *output)
{
    if (output->old.contents == PHYLONN_CONTENTS_OTHER) return PHYLONN_OK;
    phylonn_contents written;
    RETURN_IF_FAILED(contents_of_file(ctx, output->writer.temporary, &written));
    return old_file_require_like(ctx, &output->old, output->path.data, written);
}

phylonn_status output_file_commit(phylonn_context *ctx, output_file *output)
{
    output->is_finished = true;
    if (output->callback) return PHYLONN_OK;
    RETURN_IF_FAILED(status_of(ctx, output, os_writer_finish(&output->writer)));
    if (output->writer.is_direct) return PHYLONN_OK;
    RETURN_IF_FAILED(require_like_old_file(ctx, output));
    RETURN_IF_FAILED(status_of(ctx, output, os_writer_rename(&output->writer)));
    if (output->old.exists) inputs_forget(ctx, output->old.identity);
    return PHYLONN_OK;
}

void output_file_close(output_file *output)
{
    os_writer_close(&output->writer);
    text_release(&output->path);
}
