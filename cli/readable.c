#include "readable.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void view_release(view *state)
{
    for (int i = 0; i < state->note_count; i++) free(state->notes[i]);
}

const char *text_at(const phylonn_table *rows, int64_t row, const char *column)
{
    const char *text = phylonn_table_text(rows, row, phylonn_table_find(rows, column));
    return text ? text : "";
}

double number_at(const phylonn_table *rows, int64_t row, const char *column)
{
    return phylonn_table_real(rows, row, phylonn_table_find(rows, column));
}

void put_text(FILE *out, const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t i = 0; i < length; i++) {
        bool is_wide_control = bytes[i] == 0xC2 && i + 1 < length && (bytes[i + 1] & 0xE0) == 0x80;
        fputc(bytes[i] < ' ' || bytes[i] == 0x7F || is_wide_control ? '?' : bytes[i], out);
        i += is_wide_control;
    }
}

int characters_in(const char *text, size_t length)
{
    int count = 0;
    for (size_t i = 0; i < length; i++) count += (text[i] & 0xC0) != 0x80;
    return count;
}

int put_words(FILE *out, const char *text, size_t length, int column, int at)
{
    for (const char *end = text + length; text < end;) {
        const char *space = memchr(text, ' ', (size_t)(end - text));
        size_t word = (size_t)((space ? space : end) - text);
        if (at > column && at + 1 + characters_in(text, word) > PAGE_WIDTH)
            at = fprintf(out, "\n%*s", column, "") - 1;
        else if (at > column)
            at += fprintf(out, " ");
        put_text(out, text, word);
        at += characters_in(text, word);
        text += word + (space != NULL);
    }
    return at;
}

void put_wrapped(FILE *out, const char *text, size_t length, int column)
{
    put_words(out, text, length, column, column);
    fputc('\n', out);
}

const char *format_number(char buffer[NUMBER_CHARS], double value, int digits)
{
    if (isnan(value)) return "NA";
    if (isinf(value)) return value > 0 ? "Inf" : "-Inf";
    if (value == 0) return "0";
    if (fabs(value) < 1e-5 || fabs(value) >= 1e9) {
        snprintf(buffer, NUMBER_CHARS, "%.*g", digits, value);
        return buffer;
    }
    int decimals = digits - 1 - (int)floor(log10(fabs(value)));
    snprintf(buffer, NUMBER_CHARS, "%.*f", decimals > 0 ? decimals : 0, value);
    return buffer;
}
