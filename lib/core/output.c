#include "core/output.h"

#include "core/contents.h"
#include "core/memory.h"
#include "core/replacing.h"
#include "table/shard_mark.h"
#include "table/table_format.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { BUFFER_BYTES = 1 << 16, NAMES_TO_TRY = 1000, SUFFIX_BYTES = 32 };

struct phylonn_output {
    phylonn_write_callback callback;
    void *user;
    text_buffer path;
    text_buffer temporary;   /* the name of an unfinished file, while it has one */
    char link[SUFFIX_BYTES]; /* in /proc, to one that was opened without a name */
    int descriptor;
    gzFile file;
    bool is_open, is_direct, is_compressed;
    bool finished;         /* committed, or broken by a failed write */
    phylonn_format format; /* of the table begun, or 0 */
    int64_t rows;
    text_buffer pending;
    old_file old;
    bool is_begun, is_shard;
    shard_marker marker;
};

static phylonn_status fail(phylonn_context *ctx, phylonn_output *output, int code)
{
    output->finished = true;
    if (code == ENOMEM) return ctx_out_of_memory(ctx);
    const char *name = output->path.length ? output->path.data : "output";
    return ctx_fail_errno(ctx, name, "write", code ? code : EIO);
}

/* A file without a name vanishes however the process ends. Not every file system has them. */
static bool open_nameless(phylonn_output *output)
{
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    const char *path = output->path.data, *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    /* A name that is too long must fail now, and not after the work. */
    if (strlen(name) + SUFFIX_BYTES > NAME_MAX || strlen(path) + SUFFIX_BYTES > PATH_MAX)
        return false;
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    output->descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (output->descriptor < 0) return false;
    (void)snprintf(output->link, sizeof output->link, "/proc/self/fd/%d", output->descriptor);
    if (access(output->link, F_OK) == 0) return true;
    close(output->descriptor);
#endif
    *output->link = '\0';
    return false;
}

/* Give an unused name to the nameless file, or else to a new one. */
static phylonn_status name_temporary(phylonn_context *ctx, phylonn_output *output)
{
    for (int attempt = 0; attempt < NAMES_TO_TRY; attempt++) {
        text_buffer name = {0};
        text_printf(ctx, &name, "%s.%ld-%d.tmp", output->path.data, (long)getpid(), attempt);
        int made = -1;
        if (text_status(ctx, &name) != PHYLONN_OK)
            errno = ENOMEM;
        else if (*output->link)
            made = linkat(AT_FDCWD, output->link, AT_FDCWD, name.data, AT_SYMLINK_FOLLOW);
        else
            made = output->descriptor =
                open(name.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (made >= 0) {
            output->temporary = name;
            return PHYLONN_OK;
        }
        const int code = errno;
        text_release(&name);
        if (code != EEXIST) return fail(ctx, output, code);
    }
    return fail(ctx, output, EEXIST);
}

/* Such a name may lead to the file that the shell redirected to, which must not be replaced. */
static bool names_descriptor(const char *path)
{
    return starts_with_word(path, "/dev/std") || starts_with_word(path, "/dev/fd/") ||
           starts_with_word(path, "/proc/");
}

static phylonn_status open_file(phylonn_context *ctx, phylonn_output *output, const char *path)
{
    struct stat old;
    char target[PATH_MAX];
    bool exists = stat(path, &old) == 0,
         direct = exists && (!S_ISREG(old.st_mode) || names_descriptor(path));
    text_add(ctx, &output->path, !direct && realpath(path, target) ? target : path);
    RETURN_IF_FAILED(text_status(ctx, &output->path));
    if (!*path) return fail(ctx, output, ENOENT);
    if (exists && access(path, W_OK) != 0) return fail(ctx, output, errno);
    RETURN_IF_FAILED(old_file_watch(ctx, path, &output->old));
    RETURN_IF_FAILED(old_file_require_unread(ctx, &output->old, path));
    if (direct)
        output->old.contents = PHYLONN_CONTENTS_OTHER; /* it is added to, and not replaced */
    output->is_direct = direct;
    output->is_compressed = ends_with(path, ".gz");
    if (direct) {
        output->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        if (output->descriptor < 0) return fail(ctx, output, errno);
    } else {
        if (!open_nameless(output)) RETURN_IF_FAILED(name_temporary(ctx, output));
        /* A private file stays private. Some file systems have no modes: no reason to fail. */
        if (exists) (void)fchmod(output->descriptor, old.st_mode & 0777);
    }
    output->is_open = true;
    const int copy = fcntl(output->descriptor, F_DUPFD_CLOEXEC, 0); /* zlib closes its own */
    if (copy < 0) return fail(ctx, output, errno);
    output->file = gzdopen(copy, output->is_compressed ? "wb1" : "wbT");
    if (!output->file) {
        close(copy);
        return ctx_out_of_memory(ctx);
    }
    gzbuffer(output->file, BUFFER_BYTES);
    return PHYLONN_OK;
}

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
    phylonn_status status = open_file(ctx, output, path);
    if (status == PHYLONN_OK)
        *out = output;
    else
        phylonn_output_free(output);
    return status;
}

const char *output_path(const phylonn_output *output)
{
    return text_string(&output->path);
}

phylonn_status phylonn_output_open_callback(phylonn_context *ctx, phylonn_write_callback callback,
                                            void *user, phylonn_output **out)
{
    if (out) *out = NULL;
    if (!ctx || !callback || !out) return ctx_null_argument(ctx, __func__);
    *out = mem_copy(ctx, &(phylonn_output){.callback = callback, .user = user}, sizeof **out);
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

static phylonn_status send(phylonn_context *ctx, phylonn_output *output, const void *bytes,
                           size_t count)
{
    if (count == 0) return PHYLONN_OK;
    if (output->callback) {
        int code = output->callback(output->user, bytes, count);
        return code ? fail(ctx, output, code) : PHYLONN_OK;
    }
    return gzfwrite(bytes, 1, count, output->file) == count ? PHYLONN_OK : fail(ctx, output, errno);
}

static phylonn_status send_marked(phylonn_context *ctx, phylonn_output *output, const void *bytes,
                                  size_t count, bool is_end)
{
    shard_marker *marker = &output->marker;
    RETURN_IF_FAILED(shard_marker_add(ctx, marker, output->format, bytes, count, is_end));
    return send(ctx, output, marker->marked.data, (size_t)marker->marked.length);
}

phylonn_status phylonn_output_write(phylonn_context *ctx, phylonn_output *output, const void *bytes,
                                    size_t count)
{
    if (!ctx || !output || (!bytes && count)) return ctx_null_argument(ctx, __func__);
    if (output->finished)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "the output is committed, or has failed");
    RETURN_IF_FAILED(old_file_require_unread(ctx, &output->old, output_path(output)));
    output->is_begun = true;
    return output->is_shard ? send_marked(ctx, output, bytes, count, false)
                            : send(ctx, output, bytes, count);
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
    RETURN_IF_FAILED(
        old_file_require_like(ctx, &output->old, output_path(output), PHYLONN_CONTENTS_OTHER));
    if (!output->format) table_format_header(ctx, &output->pending, table, format);
    output->format = format;
    for (int64_t row = 0; row < phylonn_table_rows(table); row++) {
        table_format_row(ctx, &output->pending, table, row, output->rows++ == 0, format);
        if (output->pending.length >= BUFFER_BYTES) RETURN_IF_FAILED(write_pending(ctx, output));
    }
    RETURN_IF_FAILED(write_pending(ctx, output));
    /* So that a table without room fails before the trees that it describes are committed. */
    if (output->file && !output->is_compressed && gzflush(output->file, Z_SYNC_FLUSH) != Z_OK)
        return fail(ctx, output, errno);
    return PHYLONN_OK;
}

/* Any caller may write any bytes, so only the finished file shows what they are. */
static phylonn_status require_like_old_file(phylonn_context *ctx, const phylonn_output *output)
{
    if (output->old.contents == PHYLONN_CONTENTS_OTHER) return PHYLONN_OK;
    phylonn_contents written;
    RETURN_IF_FAILED(contents_of_file(ctx, output->temporary.data, &written));
    return old_file_require_like(ctx, &output->old, output_path(output), written);
}

static phylonn_status put_in_place(phylonn_context *ctx, phylonn_output *output)
{
    if (fsync(output->descriptor) != 0) return fail(ctx, output, errno);
    if (*output->link) RETURN_IF_FAILED(name_temporary(ctx, output));
    RETURN_IF_FAILED(require_like_old_file(ctx, output));
    if (rename(output->temporary.data, output->path.data) != 0) return fail(ctx, output, errno);
    text_truncate(&output->temporary, 0);
    if (output->old.exists) inputs_forget(ctx, output->old.identity);
    return PHYLONN_OK;
}

phylonn_status phylonn_output_commit(phylonn_context *ctx, phylonn_output *output)
{
    if (!ctx || !output) return ctx_null_argument(ctx, __func__);
    text_add(ctx, &output->pending, table_format_ending(output->format));
    RETURN_IF_FAILED(write_pending(ctx, output));
    if (output->is_shard) RETURN_IF_FAILED(send_marked(ctx, output, NULL, 0, true));
    output->finished = true;
    if (!output->file) return PHYLONN_OK;

    phylonn_status status = gzclose(output->file) == Z_OK ? PHYLONN_OK : fail(ctx, output, errno);
    output->file = NULL;
    if (status == PHYLONN_OK && !output->is_direct) status = put_in_place(ctx, output);
    close(output->descriptor);
    output->is_open = false;
    return status;
}

void phylonn_output_free(phylonn_output *output)
{
    if (!output) return;
    if (output->file) gzclose(output->file);
    if (output->is_open) close(output->descriptor);
    if (output->temporary.length) unlink(output->temporary.data);
    text_release(&output->path);
    text_release(&output->temporary);
    text_release(&output->pending);
    shard_marker_release(&output->marker);
    mem_free(output);
}
