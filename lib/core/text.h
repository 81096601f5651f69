/* A growing string. */
#ifndef PHYLONN_CORE_TEXT_H
#define PHYLONN_CORE_TEXT_H

#include "core/characters.h"
#include "core/context.h"

/* A string that grows as it is appended to. One that is all zeros is empty. Its errors are sticky:
 * an append that runs out of memory is dropped, and text_status() reports it. */
typedef struct text_buffer {
    char *data; /* NUL-ended once anything was appended */
    int64_t length;
    bool failed;
} text_buffer;

/* These three append bytes, a string, or formatted text. Numbers always get a decimal point. */
void text_append(phylonn_context *ctx, text_buffer *text, const void *bytes, int64_t count);
void text_add(phylonn_context *ctx, text_buffer *text, const char *string);
void text_printf(phylonn_context *ctx, text_buffer *text, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Appends `string` between `quote`s, with each `quote` inside it doubled. */
void text_add_quoted(phylonn_context *ctx, text_buffer *text, const char *string, char quote);

/* Appends the separator between the remarks of a `note` cell, unless the note is still empty. */
void text_begin_remark(phylonn_context *ctx, text_buffer *note);

/* Appends a remark to a `note` cell, unless the remark is NULL or empty. */
void text_add_remark(phylonn_context *ctx, text_buffer *note, const char *remark);

/* Sets the length, and ends the string there. The memory is retained. */
void text_truncate(text_buffer *text, int64_t length);

/* Frees the memory, and leaves the buffer empty. */
void text_release(text_buffer *text);

/* Returns the string, which is never NULL. */
static inline const char *text_string(const text_buffer *text)
{
    return text->data ? text->data : "";
}

/* Fails if any append ran out of memory. */
static inline phylonn_status text_status(phylonn_context *ctx, const text_buffer *text)
{
    return text->failed ? ctx_out_of_memory(ctx) : PHYLONN_OK;
}

/* Returns the form of a word that goes with `count`. */
static inline const char *plural(int64_t count, const char *singular, const char *many)
{
    return count == 1 ? singular : many;
}

/* Orders two entries of an array of strings by their bytes, for qsort() and bsearch(). */
int compare_strings(const void *left, const void *right);

#endif
