#include "table/table_format.h"

#include "core/number.h"

#include <math.h>
#include <string.h>

/* Control characters would break rows or drive a terminal, and stray bytes would break parsers. */
static void add_clean(phylonn_context *ctx, text_buffer *out, const char *text,
                      phylonn_format format, bool quoted)
{
    const unsigned char *at = (const unsigned char *)text;
    while (*at) {
        const unsigned char *plain = at;
        while (*at >= ' ' && *at < 0x7F && *at != '"' && *at != '\\') at++;
        text_append(ctx, out, plain, at - plain);
        if (!*at) break;
        int length = utf8_length(at);
        if (length == 0)
            text_add(ctx, out, "\xEF\xBF\xBD");
        else if (format == PHYLONN_JSON && (*at == '"' || *at == '\\'))
            text_printf(ctx, out, "\\%c", *at);
        else if (format == PHYLONN_JSON && length == 1)
            text_printf(ctx, out, "\\u%04x", *at);
        else if (*at < ' ' || *at == 0x7F)
            text_add(ctx, out, " ");
        else if (*at == '"' && quoted)
            text_add(ctx, out, "\"\"");
        else
            text_append(ctx, out, at, length);
        at += MAX(length, 1);
    }
}

static void add_text(phylonn_context *ctx, text_buffer *out, const char *text,
                     phylonn_format format)
{
    bool quoted = format == PHYLONN_JSON || strpbrk(text, format == PHYLONN_CSV ? ",\"" : "\"");
    bool formula = format != PHYLONN_JSON && text[0] && text[1] && strchr(FORMULA_SIGNS, text[0]) &&
                   !number_parse(text, &(double){0});
    if (quoted) text_add(ctx, out, "\"");
    if (formula) text_add(ctx, out, "'");
    add_clean(ctx, out, text, format, quoted);
    if (quoted) text_add(ctx, out, "\"");
}

static void add_cell(phylonn_context *ctx, text_buffer *out, const phylonn_table *table,
                     int64_t row, int64_t column, phylonn_format format)
{
    const char *text = phylonn_table_text(table, row, column);
    double value = phylonn_table_real(table, row, column);
    char digits[NUMBER_SIZE];
    if (text)
        add_text(ctx, out, text, format);
    else if (isnan(value))
        text_add(ctx, out, format == PHYLONN_JSON ? "null" : "NA");
    else if (isinf(value))
        text_printf(ctx, out, format == PHYLONN_JSON ? "\"%s\"" : "%s", value > 0 ? "Inf" : "-Inf");
    else if (fabs(value) >= 1e11 && fabs(value) <= 0x1p53 && value == floor(value))
        text_printf(ctx, out, "%.0f", value); /* a count keeps every digit */
    else
        text_append(ctx, out, digits, number_format(digits, value));
}

static const char *separator(phylonn_format format)
{
    return format == PHYLONN_TSV ? "\t" : ",";
}

void table_format_header(phylonn_context *ctx, text_buffer *out, const phylonn_table *table,
                         phylonn_format format)
{
    if (format == PHYLONN_JSON) {
        text_add(ctx, out, "[");
        return;
    }
    for (int64_t column = 0; column < phylonn_table_columns(table); column++) {
        if (column) text_add(ctx, out, separator(format));
        add_text(ctx, out, phylonn_table_name(table, column), format);
    }
    text_add(ctx, out, "\n");
}

void table_format_row(phylonn_context *ctx, text_buffer *out, const phylonn_table *table,
                      int64_t row, bool first, phylonn_format format)
{
    if (format == PHYLONN_JSON) text_add(ctx, out, first ? "\n{" : ",\n{");
    for (int64_t column = 0; column < phylonn_table_columns(table); column++) {
        if (column) text_add(ctx, out, separator(format));
        if (format == PHYLONN_JSON) {
            add_text(ctx, out, phylonn_table_name(table, column), format);
            text_add(ctx, out, ":");
        }
        add_cell(ctx, out, table, row, column, format);
    }
    text_add(ctx, out, format == PHYLONN_JSON ? "}" : "\n");
}

const char *table_format_ending(phylonn_format format)
{
    return format == PHYLONN_JSON ? "\n]\n" : "";
}
