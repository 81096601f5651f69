#include "core/text.h"

#include "core/memory.h"
#include "os/locale.h"

#include <string.h>

static bool make_room(phylonn_context *ctx, text_buffer *text, int64_t count)
{
    if (MEM_RESERVE(ctx, text->data, text->length + count + 1) != PHYLONN_OK) text->failed = true;
    return !text->failed;
}

void text_append(phylonn_context *ctx, text_buffer *text, const void *bytes, int64_t count)
{
    if (make_room(ctx, text, count)) {
        if (count) memcpy(text->data + text->length, bytes, (size_t)count);
        text->length += count;
    }
    text_truncate(text, text->length);
}

void text_add(phylonn_context *ctx, text_buffer *text, const char *string)
{
    text_append(ctx, text, string, (int64_t)strlen(string));
}

void text_printf(phylonn_context *ctx, text_buffer *text, const char *format, ...)
{
    int64_t room = 256;
    while (make_room(ctx, text, room)) {
        va_list arguments;
        va_start(arguments, format);
        int needed =
            format_in_c_locale(text->data + text->length, (size_t)room + 1, format, arguments);
        va_end(arguments);
        if (needed <= room) {
            text->length += MAX(needed, 0);
            break;
        }
        room = needed;
    }
    text_truncate(text, text->length);
}

void text_add_quoted(phylonn_context *ctx, text_buffer *text, const char *string, char quote)
{
    text_append(ctx, text, &quote, 1);
    for (const char *inner; (inner = strchr(string, quote)); string = inner + 1) {
        text_append(ctx, text, string, inner + 1 - string);
        text_append(ctx, text, &quote, 1);
    }
    text_add(ctx, text, string);
    text_append(ctx, text, &quote, 1);
}

void text_begin_remark(phylonn_context *ctx, text_buffer *note)
{
    if (note->length) text_add(ctx, note, PHYLONN_NOTE_SEPARATOR);
}

void text_add_remark(phylonn_context *ctx, text_buffer *note, const char *remark)
{
    if (!remark || !*remark) return;
    text_begin_remark(ctx, note);
    text_add(ctx, note, remark);
}

void text_truncate(text_buffer *text, int64_t length)
{
    text->length = length;
    if (text->data) text->data[length] = '\0';
}

void text_release(text_buffer *text)
{
    mem_free(text->data);
    *text = (text_buffer){0};
}

int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}
