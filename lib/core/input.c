#include "core/input.h"

#include "core/inputs_read.h"
#include "core/memory.h"
#include "os/locale.h"
#include "os/system.h"

#include <string.h>
#include <zlib.h>

enum { BLOCK_BYTES = 1 << 16 };

/* zlib's gzread() would pass over whatever follows a gzip member without being one, and so take a
 * file whose later member is damaged for a whole one. */
struct stored_file {
    os_file source;
    int64_t offset; /* the bytes read from `source` */
    bool is_gzipped, is_in_member, is_exhausted;
    z_stream stream; /* its input is what is left of `ahead` */
    unsigned char ahead[BLOCK_BYTES];
};

phylonn_status input_open(phylonn_context *ctx, input_file *input, const char *path, bool is_text)
{
    *input = (input_file){.path = path, .is_text = is_text};
    struct stored_file *file = input->file = mem_alloc(ctx, 1, sizeof *file);
    if (!file) return PHYLONN_ERR_MEMORY;
    memset(file, 0, offsetof(struct stored_file, ahead));
    const int code = os_file_open(&file->source, strcmp(path, "-") == 0 ? NULL : path, false);
    RETURN_IF_FAILED(ctx_check_errno(ctx, path, "read", code));
    return inputs_note_opened(ctx, file->source.facts.identity);
}

void input_close(input_file *input)
{
    if (input_is_gzipped(input)) inflateEnd(&input->file->stream);
    if (input->file) os_file_close(&input->file->source);
    mem_free(input->file);
    os_utf16_close(input->converter);
    text_release(&input->unconverted);
    *input = (input_file){0};
}

int64_t input_offset(const input_file *input)
{
    return input->file ? input->file->offset - input->file->stream.avail_in : 0;
}

bool input_is_gzipped(const input_file *input)
{
    return input->file && input->file->is_gzipped;
}

/* Fills a block, or as much of it as the file has left. */
static phylonn_status read_stored(phylonn_context *ctx, input_file *input, void *block, uInt *count)
{
    struct stored_file *file = input->file;
    int64_t got = 0;
    const int code = file->is_exhausted
                         ? 0
                         : os_file_read(&file->source, OS_NEXT_BYTES, block, BLOCK_BYTES, &got);
    if (code) RETURN_IF_FAILED(ctx_poll(ctx)); /* Ctrl-C interrupts a read */
    RETURN_IF_FAILED(ctx_check_errno(ctx, input->path, "read", code));
    file->is_exhausted = got < BLOCK_BYTES;
    file->offset += got;
    *count = (uInt)got;
    return PHYLONN_OK;
}

static phylonn_status bad_gzip(phylonn_context *ctx, const input_file *input, const char *fault)
{
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: the gzip data is %s; get the file again",
                    input->path, fault);
}

static phylonn_status inflate_block(phylonn_context *ctx, input_file *input, char *block,
                                    uInt *count)
{
    struct stored_file *file = input->file;
    z_stream *stream = &file->stream;
    stream->next_out = (Bytef *)block;
    stream->avail_out = BLOCK_BYTES;
    while (stream->avail_out) {
        if (!stream->avail_in) {
            stream->next_in = file->ahead;
            RETURN_IF_FAILED(read_stored(ctx, input, file->ahead, &stream->avail_in));
        }
        if (!file->is_in_member && !stream->avail_in) break;
        if (!file->is_in_member && !*stream->next_in) { /* padding, which gzip allows too */
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        int code = inflate(stream, Z_NO_FLUSH);
        file->is_in_member = code != Z_STREAM_END;
        if (code == Z_STREAM_END) code = inflateReset(stream);
        if (code == Z_BUF_ERROR) break; /* for want of input */
        if (code == Z_MEM_ERROR) return ctx_out_of_memory(ctx);
        if (code != Z_OK) return bad_gzip(ctx, input, "damaged");
    }
    *count = BLOCK_BYTES - stream->avail_out;
    return *count || !file->is_in_member ? PHYLONN_OK : bad_gzip(ctx, input, "cut short");
}

/* `block` holds the first bytes of a gzip file, and gets what they stand for. */
static phylonn_status begin_gzip(phylonn_context *ctx, input_file *input, char *block, uInt *count)
{
    enum { GZIP_ONLY = 16 };
    struct stored_file *file = input->file;
    if (inflateInit2(&file->stream, GZIP_ONLY + MAX_WBITS) != Z_OK) return ctx_out_of_memory(ctx);
    file->is_gzipped = true;
    file->stream.next_in = memcpy(file->ahead, block, *count);
    file->stream.avail_in = *count;
    return inflate_block(ctx, input, block, count);
}

static phylonn_status read_block(phylonn_context *ctx, input_file *input, text_buffer *out,
                                 bool *ended)
{
    struct stored_file *file = input->file;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->data, out->length + BLOCK_BYTES + 1));
    char *block = out->data + out->length;
    uInt count = 0;
    phylonn_status status = file->is_gzipped ? inflate_block(ctx, input, block, &count)
                                             : read_stored(ctx, input, block, &count);
    if (status == PHYLONN_OK && !input->started && count >= 2 && memcmp(block, "\x1F\x8B", 2) == 0)
        status = begin_gzip(ctx, input, block, &count);
    if (status != PHYLONN_OK) count = 0;
    text_truncate(out, out->length + count);
    *ended = count == 0;
    return status;
}

static phylonn_status convert_utf16(phylonn_context *ctx, input_file *input, text_buffer *out,
                                    bool ended)
{
    text_buffer *raw = &input->unconverted;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->data, out->length + 2 * raw->length + 1));
    char *from = raw->data, *to = out->data + out->length;
    size_t left = (size_t)raw->length;
    const bool is_sound = os_utf16_convert(input->converter, &from, &left, &to);
    text_truncate(out, to - out->data);
    memmove(raw->data, from, left);
    text_truncate(raw, (int64_t)left);
    if (is_sound && !(ended && left)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s: the file is UTF-16 text, but is damaged; save it again as UTF-8",
                    input->path);
}

static phylonn_status follow_byte_order_mark(phylonn_context *ctx, input_file *input,
                                             text_buffer *out, int64_t start)
{
    char *first = out->data + start;
    if (strncmp(first, "\xEF\xBB\xBF", 3) == 0) {
        memmove(first, first + 3, (size_t)(out->length - start - 3));
        text_truncate(out, out->length - 3);
    } else if (strncmp(first, "\xFF\xFE", 2) == 0 || strncmp(first, "\xFE\xFF", 2) == 0) {
        const int code = os_utf16_open(&input->converter);
        /* glibc loads the converter now, and calls it unknown if there is no room for it. */
        if (code && os_address_limit()) return ctx_out_of_memory(ctx);
        RETURN_IF_FAILED(ctx_check_errno(ctx, input->path, "convert from UTF-16", code));
        text_append(ctx, &input->unconverted, first, out->length - start);
        text_truncate(out, start);
    }
    return text_status(ctx, &input->unconverted);
}

phylonn_status input_read(phylonn_context *ctx, input_file *input, text_buffer *out, bool *ended)
{
    int64_t start = out->length;
    inputs_note_read(ctx, input->file->source.facts.identity);
    RETURN_IF_FAILED(read_block(ctx, input, input->converter ? &input->unconverted : out, ended));
    if (input->is_text && !input->started)
        RETURN_IF_FAILED(follow_byte_order_mark(ctx, input, out, start));
    input->started = true;
    return input->converter ? convert_utf16(ctx, input, out, *ended) : PHYLONN_OK;
}

void input_allow_replacing(phylonn_context *ctx, const char *path)
{
    const file_facts file = os_file_facts(path);
    if (file.exists) inputs_forget(ctx, file.identity);
}

bool input_passes_limit(const char *path, int64_t limit)
{
    /* The block is room for what gzip adds. */
    return strcmp(path, "-") != 0 && os_file_facts(path).size - BLOCK_BYTES > limit;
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
            status = ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                              "%s: the file is larger than the limit of %lld MiB", path,
                              (long long)(limit >> 20));
    }
    input_close(&input);
    return status;
}
