#include "figure/markup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"
#define MINUS "\xE2\x88\x92"

void markup_add(phylonn_context *ctx, text_buffer *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        const unsigned char *at = (const unsigned char *)text;
        int bytes = utf8_length(at);
        if (bytes == 0 || (bytes == 3 && at[0] == 0xEF && at[1] == 0xBF && at[2] >= 0xBE))
            text_add(ctx, out, REPLACEMENT);
        else if (*at < ' ' || *at == 0x7F)
            text_add(ctx, out, " ");
        else if (strchr("&<>\"'", *text))
            text_printf(ctx, out, "&#%d;", *text);
        else
            text_append(ctx, out, text, bytes);
        text += MAX(bytes, 1);
    }
}

void markup_number(phylonn_context *ctx, text_buffer *out, double value, int digits)
{
    double size = fabs(value);
    if (value < 0) text_add(ctx, out, MINUS);
    if (isnan(value) || isinf(value) || value == 0) {
        text_add(ctx, out, isnan(value) ? "\xE2\x80\x93" : isinf(value) ? "\xE2\x88\x9E" : "0");
        return;
    }
    int power = (int)floor(log10(size * (1 + 0.5 * pow(10, -abs(digits)))));
    if (power >= (digits < 0 ? -3 : -5) && power < (digits < 0 ? 5 : 9)) {
        text_printf(ctx, out, digits < 0 ? "%.*g" : "%.*f",
                    digits < 0 ? MAX(-digits, power + 1) : MAX(digits - 1 - power, 0), size);
        return;
    }
    text_printf(ctx, out, "%.*ge%s%d", abs(digits), size / pow(10, power), power < 0 ? MINUS : "",
                abs(power));
}

static double letter_width(unsigned char c)
{
    if (c >= 0x80) return c < 0xC0 ? 0 : c < 0xE0 ? 0.8 : c < 0xF0 ? 1.05 : 1.3;
    if (strchr("mwMW@%", c)) return 1.02;
    if (strchr("ijlI.,:;'| ", c)) return 0.34;
    if (strchr("frt()-", c)) return 0.42;
    return (c >= 'a' && c <= 'z') || is_digit((char)c) || c == '_' ? 0.64 : 0.84;
}

double text_width(const char *text)
{
    double width = 0;
    for (; *text; text++) width += letter_width((unsigned char)*text);
    return width;
}

size_t text_fitting(const char *text, double width)
{
    size_t length = 0;
    while (text[length] && (width -= letter_width((unsigned char)text[length])) >= 0) length++;
    return length;
}
