#include "table/record_scanner.h"

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

static bool is_separator(const record_scanner *scanner, char c)
{
    return c == scanner->separator || (scanner->separator == ' ' && c == '\t');
}

static const char *skip_padding(const record_scanner *scanner, const char *at)
{
    while (*at == ' ' || (*at == '\t' && scanner->separator != '\t')) at++;
    return at;
}

static bool ends_field(const record_scanner *scanner, const char *at)
{
    return ends_line(*at) || is_separator(scanner, *at) || is_blank(*at) || *at == '"';
}

static const char *scan_quoted(phylonn_context *ctx, record_scanner *scanner, const char *at)
{
    for (bool is_quoting = false;;) {
        const char *start = ++at;
        for (; *at && *at != '"'; at++) scanner->line += *at == '\n';
        /* R's write.table writes a quotation as \"so\", but a Windows folder may end a field. */
        bool is_escaped = *at && at[-1] == '\\' && (is_quoting || !ends_field(scanner, at + 1));
        is_quoting = is_escaped && !is_quoting;
        text_append(ctx, &scanner->fields, start, at - start - is_escaped);
        scanner->unclosed = !*at;
        if (!*at || (!is_escaped && *++at != '"')) return at;
        text_add(ctx, &scanner->fields, "\"");
    }
}

/* Spreadsheets pad with no-break spaces as well as plain ones. */
static int64_t blank_bytes(const char *start, const char *end, bool at_end)
{
    if (end > start && is_blank(*(at_end ? end - 1 : start))) return 1;
    return end - start >= 2 && memcmp(at_end ? end - 2 : start, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static void finish_field(phylonn_context *ctx, record_scanner *scanner, int64_t offset)
{
    text_buffer *fields = &scanner->fields;
    scanner->field_count++;
    if (fields->failed) return;
    char *start = fields->data + offset, *end = fields->data + fields->length;
    for (int64_t n; (n = blank_bytes(start, end, false));) start += n;
    for (int64_t n; (n = blank_bytes(start, end, true));) end -= n;
    memmove(fields->data + offset, start, (size_t)(end - start));
    text_truncate(fields, offset + (end - start));
    text_append(ctx, fields, "", 1);
    if (end > start) scanner->filled_count = scanner->field_count;
}

phylonn_status scan_record(phylonn_context *ctx, record_scanner *scanner)
{
    text_truncate(&scanner->fields, 0);
    scanner->field_count = scanner->filled_count = 0;
    const char *at = scanner->at;
    scanner->starts_with_quote = *skip_padding(scanner, at) == '"';
    for (;; at++) {
        int64_t offset = scanner->fields.length;
        at = skip_padding(scanner, at);
        if (*at == '"') at = scan_quoted(ctx, scanner, at);
        const char *start = at;
        while (!ends_line(*at) && !is_separator(scanner, *at)) at++;
        text_append(ctx, &scanner->fields, start, at - start);
        finish_field(ctx, scanner, offset);
        if (ends_line(*at)) break;
    }
    if (at[0] == '\r' && at[1] == '\n') at++;
    scanner->at = at + (*at != '\0');
    scanner->line++;
    return text_status(ctx, &scanner->fields);
}

void record_drop_comment_mark(record_scanner *scanner)
{
    text_buffer *fields = &scanner->fields;
    size_t marks = fields->data[0] == '#' ? strspn(fields->data, "# ") : 0;
    memmove(fields->data, fields->data + marks, (size_t)fields->length + 1 - marks);
    fields->length -= (int64_t)marks;
}

bool field_is_number(const char *field)
{
    return is_digit(field[strspn(field, "+-.")]);
}

bool field_is_missing(const char *field)
{
    return !*field || same_word(field, "NA") || same_word(field, "N/A") ||
           same_word(field, "#N/A") || same_word(field, "NaN") || same_word(field, "null");
}

bool record_is_comment(const record_scanner *scanner, int64_t columns)
{
    const char *first = scanner->fields.data;
    return first[0] == '#' && (!first[1] || first[1] == ' ' || scanner->field_count != columns);
}

int64_t record_columns(const record_scanner *scanner)
{
    return scanner->separator == ' ' ? scanner->filled_count : scanner->field_count;
}
