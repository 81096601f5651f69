#include "core/output.h"

#include "core/contents.h"
#include "core/inputs_read.h"
#include "os/folder.h"

#include <errno.h>

/* Turns an errno value, or 0, into a status. A failure finishes the output. */
static phylonn_status status_of(phylonn_context *ctx, output_file *output, int code)
{
    if (!code) return PHYLONN_OK;
    output->is_finished = true;
    if (code == ENOMEM) return ctx_out_of_memory(ctx);
    return ctx_check_errno(ctx, output->path.length ? output->path.data : "output", "write", code);
}

static phylonn_status require_unread(phylonn_context *ctx, const output_file *output,
                                     const char *path)
{
    if (!output->old.is_regular || !inputs_include(ctx, output->old.identity)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "%s is an input, and would be overwritten; write to another file", path);
}

phylonn_status require_replaceable(phylonn_context *ctx, const char *path, phylonn_contents old,
                                   phylonn_contents written)
{
    static const char *const names[] = {[PHYLONN_CONTENTS_TREES] = "trees",
                                        [PHYLONN_CONTENTS_SEQUENCES] = "sequences",
                                        [PHYLONN_CONTENTS_DATASET] = "a dataset",
                                        [PHYLONN_CONTENTS_ARCHIVE] = "compressed data"};
    if (old == PHYLONN_CONTENTS_OTHER || old == written) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "%s holds %s, which would be overwritten by something else; write to another "
                    "file, or delete that one first",
                    path, names[old]);
}

phylonn_status phylonn_output_check(phylonn_context *ctx, const char *path,
                                    phylonn_contents contents)
{
    if (!ctx || !path) return ctx_null_argument(ctx, __func__);
    phylonn_contents old;
    RETURN_IF_FAILED(contents_of_file(ctx, path, &old));
    return require_replaceable(ctx, path, old, contents);
}

phylonn_status output_file_open(phylonn_context *ctx, output_file *output, const char *path)
{
    char resolved[OS_PATH_SIZE];
    const bool is_direct = os_is_written_directly(path);
    text_add(ctx, &output->path, is_direct ? path : os_real_path(path, resolved));
    RETURN_IF_FAILED(text_status(ctx, &output->path));
    if (!*path) return status_of(ctx, output, ENOENT);
    output->old = os_file_facts(path);
    if (output->old.exists) RETURN_IF_FAILED(status_of(ctx, output, os_check_writable(path)));
    if (!is_direct) RETURN_IF_FAILED(contents_of_file(ctx, path, &output->old_contents));
    if (output->old.is_regular) RETURN_IF_FAILED(inputs_watch(ctx, output->old.identity));
    RETURN_IF_FAILED(require_unread(ctx, output, path));
    output->is_compressed = ends_with(path, ".gz");
    return status_of(
        ctx, output,
        os_writer_open(&output->writer, output->path.data, is_direct, output->is_compressed));
}

phylonn_status output_file_write(phylonn_context *ctx, output_file *output, const void *bytes,
                                 size_t count)
{
    if (output->is_finished)
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "nothing more can be written, because the output is already committed or has failed");
    RETURN_IF_FAILED(require_unread(ctx, output, text_string(&output->path)));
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

phylonn_status output_file_commit(phylonn_context *ctx, output_file *output)
{
    output->is_finished = true;
    if (output->callback) return PHYLONN_OK;
    RETURN_IF_FAILED(status_of(ctx, output, os_writer_finish(&output->writer)));
    if (output->writer.is_direct) return PHYLONN_OK;
    /* Any caller may write any bytes, so only the finished file shows what they are. */
    phylonn_contents written = PHYLONN_CONTENTS_OTHER;
    if (output->old_contents != PHYLONN_CONTENTS_OTHER)
        RETURN_IF_FAILED(contents_of_file(ctx, output->writer.temporary, &written));
    RETURN_IF_FAILED(require_replaceable(ctx, output->path.data, output->old_contents, written));
    RETURN_IF_FAILED(status_of(ctx, output, os_writer_rename(&output->writer)));
    if (output->old.exists) inputs_forget(ctx, output->old.identity);
    return PHYLONN_OK;
}

void output_file_close(output_file *output)
{
    os_writer_close(&output->writer);
    text_release(&output->path);
}

phylonn_status folder_make(phylonn_context *ctx, const char *path)
{
    RETURN_IF_FAILED(ctx_check_errno(ctx, path, "make the folder", os_folder_make(path)));
    return ctx_check_errno(ctx, path, "write", os_check_writable(path));
}
