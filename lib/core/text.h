/* A growing string. */
#ifndef PHYLONN_CORE_TEXT_H
#define PHYLONN_CORE_TEXT_H

#include "core/characters.h"
#include "core/context.h"

/* Start from {0}. A failed append sets `failed` and is dropped, so check once, at the end. */
typedef struct text_buffer {
    char *data; /* NUL-ended once anything was appended */
    int64_t length;
    bool failed;
} text_buffer;

void text_append(phylonn_context *ctx, text_buffer *text, const void *bytes, int64_t count);
void text_add(phylonn_context *ctx, text_buffer *text, const char *string);
void text_printf(phylonn_context *ctx, text_buffer *text, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Add `string` between `quote`s, with each `quote` inside it doubled. */
void text_add_quoted(phylonn_context *ctx, text_buffer *text, const char *string, char quote);

/* Start another remark in a `note` cell. */
void text_begin_remark(phylonn_context *ctx, text_buffer *note);

/* Nothing is added for one that is NULL or empty. */
void text_add_remark(phylonn_context *ctx, text_buffer *note, const char *remark);

void text_truncate(text_buffer *text, int64_t length);
void text_release(text_buffer *text);

static inline const char *text_string(const text_buffer *text)
{
    return text->data ? text->data : "";
}

static inline phylonn_status text_status(phylonn_context *ctx, const text_buffer *text)
{
    return text->failed ? ctx_out_of_memory(ctx) : PHYLONN_OK;
}

static inline const char *plural(int64_t count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}

#endif
