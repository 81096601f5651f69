/* Bytes from a file, gzipped or not, or from standard input. */
#ifndef PHYLONN_CORE_INPUT_H
#define PHYLONN_CORE_INPUT_H

#include "core/text.h"

#include <iconv.h>
#include <zlib.h>

typedef struct input_file {
    const char *path;         /* borrowed */
    struct stored_file *file; /* NULL until it is opened */
    bool is_text, started;
    bool is_utf16;
    iconv_t converter;
    text_buffer unconverted;
} input_file;

/* Text comes out as UTF-8 without its byte order mark, if it has one, and is otherwise untouched.
 * Close the input whatever this returns. */
phylonn_status input_open(phylonn_context *ctx, input_file *input, const char *path, bool is_text);
void input_close(input_file *input);

/* Append the next block to `out`, or set `*ended`. */
phylonn_status input_read(phylonn_context *ctx, input_file *input, text_buffer *out, bool *ended);

/* Known once a block has been read. */
bool input_is_gzipped(const input_file *input);

/* Bytes of the file, as stored, read so far. */
int64_t input_offset(const input_file *input);

/* Let an output replace a file that was just read, as the next checkpoint does the last. */
void input_allow_replacing(phylonn_context *ctx, const char *path);

/* Whether its size alone shows that a file holds more than `limit` bytes, gzipped or not. */
bool input_passes_limit(const char *path, int64_t limit);

/* Append a whole file of at most `limit` bytes to `out`. */
phylonn_status input_read_all(phylonn_context *ctx, const char *path, bool is_text, int64_t limit,
                              text_buffer *out);

#endif
