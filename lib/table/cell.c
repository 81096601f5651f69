#include "table/cell.h"

#include "core/number.h"

#include <math.h>
#include <string.h>

enum { CELL_SIZE = 64 };

bool is_whole_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

phylonn_status table_blame_row(phylonn_context *ctx, const phylonn_table *table, int64_t row)
{
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s, %s %lld: %s", table_origin(table),
                    table->lines ? "line" : "row",
                    (long long)(table->lines ? table->lines[row] : row + 1), ctx->message);
}

phylonn_status table_column_named(phylonn_context *ctx, const phylonn_table *table,
                                  const char *name, int64_t *out)
{
    *out = -1;
    for (int64_t i = 0; i < table->column_count; i++) {
        const char *own = table->columns[i].name, *asked = name;
        while (*own && heading_letter(*own) == heading_letter(*asked)) own++, asked++;
        if (*own || *asked) continue;
        if (*out >= 0)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: two columns are called %s; keep one",
                            table_origin(table), name);
        *out = i;
    }
    return PHYLONN_OK;
}

static phylonn_status reject(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                             int64_t column, const char *fault)
{
    const char *text = phylonn_table_text(table, row, column), *name = table->columns[column].name;
    if (text)
        ctx_set_message(ctx, "%s '%.60s' %s", name, text, fault);
    else
        ctx_set_message(ctx, "%s %g %s", name, phylonn_table_real(table, row, column), fault);
    return table_blame_row(ctx, table, row);
}

/* Returns the number of bytes at `at` that may mark thousands, or 0. */
static size_t mark_bytes(const char *at)
{
    static const char *const marks[] = {",",           ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF",
                                        "\xE2\x80\x99"};
    for (int64_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with_word(at, marks[i])) return strlen(marks[i]);
    return 0;
}

/* Returns whether `text` is digits in groups of three, as in 12,345, and if so reads it. */
static bool parse_grouped(const char *text, double *out)
{
    static const char digits[] = "0123456789";
    size_t lead = strspn(text, digits), mark = mark_bytes(text + lead);
    if (lead < 1 || lead > 3 || text[0] == '0' || mark == 0) return false;
    for (const char *at = text + lead; *at; at += mark + 3)
        if (strncmp(at, text + lead, mark) != 0 || strspn(at + mark, digits) != 3) return false;
    *out = 0;
    for (; *text; text++)
        if (is_digit(*text)) *out = *out * 10 + (*text - '0');
    return true;
}

static bool parse_decimal(const char *text, double *out)
{
    char copy[CELL_SIZE];
    const char *comma = strchr(text, ',');
    if (!comma || strlen(text) >= sizeof copy) return number_parse(text, out);
    memcpy(copy, text, strlen(text) + 1);
    copy[comma - text] = '.';
    return number_parse(copy, out);
}

phylonn_status table_number(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                            int64_t column, double *out)
{
    const char *text = phylonn_table_text(table, row, column);
    *out = phylonn_table_real(table, row, column);
    if (!text) return PHYLONN_OK;
    double grouped;
    bool is_grouped = parse_grouped(text, &grouped), is_decimal = parse_decimal(text, out);
    /* Semicolons are what a spreadsheet saves when its decimal mark is a comma. */
    if (is_grouped && is_decimal && strchr(text, ',') && table->separator != ';')
        return reject(ctx, table, row, column,
                      "is ambiguous, because its comma may be a decimal comma or a thousands "
                      "separator; write it with neither");
    if (is_grouped && !is_decimal) *out = grouped;
    if (is_grouped || is_decimal) return PHYLONN_OK;
    return reject(ctx, table, row, column, "is not a number");
}

phylonn_status table_count(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                           int64_t column, int64_t *out)
{
    const char *text = phylonn_table_text(table, row, column);
    double value = phylonn_table_real(table, row, column), grouped;
    *out = 0;
    if (!text && isnan(value)) return PHYLONN_OK;
    if (text) {
        bool is_whole = parse_decimal(text, &value) && value == floor(value);
        if (parse_grouped(text, &grouped)) {
            /* 1,234 can only be one count, but 42.000 can be two. A point marks thousands only
             * where semicolons part the columns. */
            bool has_lone_point = strchr(text, '.') && strchr(text, '.') == strrchr(text, '.');
            const bool is_quoted_comma = table->separator == ',' && strchr(text, ',');
            if ((is_whole && !is_quoted_comma) || (has_lone_point && table->separator != ';'))
                return reject(ctx, table, row, column,
                              "is ambiguous, because it may have decimals or a thousands "
                              "separator; write the digits alone");
            value = grouped;
        } else if (!is_whole) {
            value = NAN;
        }
    }
    if (!(value >= 1 && value <= 1e15 && value == floor(value)))
        return reject(ctx, table, row, column, "is not a whole number above 0");
    *out = (int64_t)value;
    return PHYLONN_OK;
}
