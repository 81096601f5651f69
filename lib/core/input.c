#include "core/input.h"

#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 16 };

phylonn_status input_open(phylonn_context *ctx, input_file *input, const char *path, bool is_text)
{
    *input = (input_file){.path = path, .is_text = is_text};
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return ctx_fail_errno(ctx, path, "read", errno);
    input->file = gzdopen(descriptor, "rb");
    if (!input->file) {
        close(descriptor);
        return ctx_out_of_memory(ctx);
    }
    gzbuffer(input->file, BLOCK_BYTES / 2); /* zlib then fills our block directly */
    return PHYLONN_OK;
}

void input_close(input_file *input)
{
    if (input->file) gzclose(input->file);
    if (input->is_utf16) iconv_close(input->converter);
    text_release(&input->unconverted);
    *input = (input_file){0};
}

int64_t input_offset(const input_file *input)
{
    int64_t offset = input->file ? gzoffset(input->file) : 0;
    return MAX(offset, 0);
}

static phylonn_status read_block(phylonn_context *ctx, input_file *input, text_buffer *out,
                                 bool *ended)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->data, out->length + BLOCK_BYTES + 1));
    int count = gzread(input->file, out->data + out->length, BLOCK_BYTES);
    int cause = errno, code = Z_OK;
    text_truncate(out, out->length + MAX(count, 0));
    *ended = count <= 0;
    if (count > 0) return PHYLONN_OK;
    gzerror(input->file, &code); /* a truncated file ends like a whole one but for this */
    if (code == Z_OK) return PHYLONN_OK;
    if (code == Z_MEM_ERROR) return ctx_out_of_memory(ctx);
    RETURN_IF_FAILED(ctx_poll(ctx)); /* Ctrl-C interrupts a read */
    if (code == Z_ERRNO) return ctx_fail_errno(ctx, input->path, "read", cause);
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: the gzip data is %s; get the file again",
                    input->path, code == Z_BUF_ERROR ? "cut short" : "damaged");
}

static phylonn_status convert_utf16(phylonn_context *ctx, input_file *input, text_buffer *out)
{
    text_buffer *raw = &input->unconverted;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->data, out->length + 2 * raw->length + 1));
    char *from = raw->data, *to = out->data + out->length;
    size_t left = (size_t)raw->length, room = 2 * left;
    bool broken =
        iconv(input->converter, &from, &left, &to, &room) == (size_t)-1 && errno == EILSEQ;
    text_truncate(out, to - out->data);
    memmove(raw->data, from, left);
    text_truncate(raw, (int64_t)left);
    if (!broken) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: damaged UTF-16 text", input->path);
}

static phylonn_status follow_byte_order_mark(phylonn_context *ctx, input_file *input,
                                             text_buffer *out, int64_t start)
{
    char *first = out->data + start;
    if (strncmp(first, "\xEF\xBB\xBF", 3) == 0) {
        memmove(first, first + 3, (size_t)(out->length - start - 3));
        text_truncate(out, out->length - 3);
    } else if (strncmp(first, "\xFF\xFE", 2) == 0 || strncmp(first, "\xFE\xFF", 2) == 0) {
        input->converter = iconv_open("UTF-8", "UTF-16");
        if ((intptr_t)input->converter == -1)
            return ctx_fail_errno(ctx, input->path, "convert from UTF-16", errno);
        input->is_utf16 = true;
        text_append(ctx, &input->unconverted, first, out->length - start);
        text_truncate(out, start);
    }
    return text_status(ctx, &input->unconverted);
}

phylonn_status input_read(phylonn_context *ctx, input_file *input, text_buffer *out, bool *ended)
{
    int64_t start = out->length;
    RETURN_IF_FAILED(read_block(ctx, input, input->is_utf16 ? &input->unconverted : out, ended));
    if (input->is_text && !input->started)
        RETURN_IF_FAILED(follow_byte_order_mark(ctx, input, out, start));
    input->started = true;
    return input->is_utf16 ? convert_utf16(ctx, input, out) : PHYLONN_OK;
}

bool input_passes_limit(const char *path, int64_t limit)
{
    struct stat file; /* the block is room for what gzip adds */
    return strcmp(path, "-") != 0 && stat(path, &file) == 0 && file.st_size - BLOCK_BYTES > limit;
}

phylonn_status input_read_all(phylonn_context *ctx, const char *path, bool is_text, int64_t limit,
                              text_buffer *out)
{
    input_file input;
    phylonn_status status = input_open(ctx, &input, path, is_text);
    const bool is_too_large = input_passes_limit(path, limit);
    for (bool ended = false; status == PHYLONN_OK && !ended;) {
        status = input_read(ctx, &input, out, &ended);
        if (status == PHYLONN_OK && (is_too_large || out->length > limit))
            status = ctx_fail(ctx, PHYLONN_ERR_LIMIT, "%s: larger than the limit of %lld MiB", path,
                              (long long)(limit >> 20));
    }
    input_close(&input);
    return status;
}
