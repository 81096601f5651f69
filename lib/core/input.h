/* Bytes from a file, gzipped or not, or from standard input. */
#ifndef PHYLONN_CORE_INPUT_H
#define PHYLONN_CORE_INPUT_H

#include "core/text.h"

typedef struct input_file {
    const char *path;         /* borrowed */
    struct stored_file *file; /* NULL until it is opened */
    bool is_text, started;
    struct os_utf16 *converter; /* NULL unless the text is in UTF-16 */
    text_buffer unconverted;    /* the bytes that wait for the converter */
} input_file;

/* Opens a file, or standard input if `path` is "-". With `is_text`, a byte order mark is removed
 * and UTF-16 becomes UTF-8; other text is left as it is. Close the input whatever this returns. */
phylonn_status input_open(phylonn_context *ctx, input_file *input, const char *path, bool is_text);
void input_close(input_file *input);

/* Appends the next block to `out`. If there is none, it sets `*ended`. */
phylonn_status input_read(phylonn_context *ctx, input_file *input, text_buffer *out, bool *ended);

/* Returns whether the file is gzipped, which is known once a block has been read. */
bool input_is_gzipped(const input_file *input);

/* Returns how many bytes of the file, as it is stored, have been read. */
int64_t input_offset(const input_file *input);

/* Lets an output replace a file that was just read, as each checkpoint replaces the last. */
void input_allow_replacing(phylonn_context *ctx, const char *path);

/* Returns whether the size alone shows that a file, gzipped or not, holds more than `limit`
 * bytes. */
bool input_passes_limit(const char *path, int64_t limit);

/* Appends a whole file to `out`. Fails with PHYLONN_ERR_LIMIT if it holds more than `limit`
 * bytes. */
phylonn_status input_read_all(phylonn_context *ctx, const char *path, bool is_text, int64_t limit,
                              text_buffer *out);

#endif
