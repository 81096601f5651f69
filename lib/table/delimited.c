#include "table/delimited.h"

#include "core/input.h"
#include "core/memory.h"
#include "core/number.h"
#include "table/cell.h"

#include <string.h>

enum {
    MAX_TABLE_BYTES = 1 << 30,
    MAX_TABLE_CELLS = 200000000,
    /* Cells beyond one for each byte, which only short rows under a long header can make. */
    MAX_IMPLIED_CELLS = 2000000,
    MAX_TITLE_LINES = 100,
};

/* In order of preference. A space stands for any run of blanks. */
static const char separators[] = "\t,;| ";

typedef struct record_scanner {
    const char *at;
    int64_t line; /* of `at` */
    char separator;
    text_buffer fields; /* of the last record, each NUL-ended */
    int64_t field_count;
    int64_t filled_count; /* up to its last field that is not blank */
    bool starts_with_quote, unclosed;
} record_scanner;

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

static phylonn_status scan_record(phylonn_context *ctx, record_scanner *scanner)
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

static void drop_comment_mark(text_buffer *fields)
{
    size_t marks = fields->data[0] == '#' ? strspn(fields->data, "# ") : 0;
    memmove(fields->data, fields->data + marks, (size_t)fields->length + 1 - marks);
    fields->length -= (int64_t)marks;
}

static void normalise_names(text_buffer *fields)
{
    drop_comment_mark(fields);
    for (int64_t i = 0; i < fields->length; i++) fields->data[i] = heading_letter(fields->data[i]);
}

static const char *next_line(const char *start)
{
    start += strcspn(start, "\r\n");
    return start + (start[0] != '\0') + (start[0] == '\r' && start[1] == '\n');
}

static const char *next_field(const char *field)
{
    return field + strlen(field) + 1;
}

/* Leave the scanner at the start of the header, with its separator; or with none. */
static phylonn_status find_header(phylonn_context *ctx, record_scanner *scanner,
                                  column_judge kind_of)
{
    record_scanner best = {.at = scanner->at};
    int64_t best_score = 0;
    const char *start = scanner->at;
    for (int64_t line = 1; line <= MAX_TITLE_LINES && *start; line++) {
        for (const char *separator = separators; *separator; separator++) {
            scanner->at = start;
            scanner->separator = *separator;
            RETURN_IF_FAILED(scan_record(ctx, scanner));
            normalise_names(&scanner->fields);
            int64_t score = 0;
            const char *field = scanner->fields.data;
            for (int64_t i = 0; i < scanner->field_count; i++, field = next_field(field))
                score += kind_of(field) != COLUMN_UNKNOWN ? 2 : 0;
            /* A title's words count for little. On a tie, a lower line in another style is the
             * header. */
            if ((*separator == ' ' || scanner->filled_count == 1) && score) score = 1 + (score > 2);
            bool is_restyled = best.separator == ' ' || (score > 2 && best.separator != *separator);
            if (score > best_score ||
                (score && score == best_score && line > best.line && is_restyled))
                best = (record_scanner){.at = start, .line = line, .separator = *separator};
            best_score = MAX(best_score, score);
        }
        start = next_line(start);
    }
    best.fields = scanner->fields;
    *scanner = best;
    return PHYLONN_OK;
}

static bool is_number(const char *field)
{
    return is_digit(field[strspn(field, "+-.")]);
}

static bool holds_number(const record_scanner *scanner)
{
    const char *field = scanner->fields.data;
    for (int64_t i = 0; i < scanner->field_count; i++, field = next_field(field))
        if (is_number(field)) return true;
    return false;
}

/* The same where no name is known: the first line of words above as many values. */
static phylonn_status find_unknown_header(phylonn_context *ctx, record_scanner *scanner)
{
    record_scanner best = {.at = scanner->at};
    const char *start = scanner->at;
    for (int64_t line = 1; line <= MAX_TITLE_LINES && *start && !best.separator; line++) {
        for (const char *separator = separators; *separator; separator++) {
            scanner->at = start;
            scanner->separator = *separator;
            RETURN_IF_FAILED(scan_record(ctx, scanner));
            int64_t names = holds_number(scanner) ? 0 : scanner->filled_count;
            if (names <= best.filled_count) continue;
            do RETURN_IF_FAILED(scan_record(ctx, scanner));
            while (!scanner->filled_count && *scanner->at);
            /* R's row names make one value more. */
            if ((scanner->filled_count == names || scanner->filled_count == names + 1) &&
                holds_number(scanner))
                best = (record_scanner){start, line, *separator, .filled_count = names};
        }
        start = next_line(start);
    }
    best.fields = scanner->fields;
    *scanner = best;
    return PHYLONN_OK;
}

static bool is_missing(const char *field)
{
    return !*field || same_word(field, "NA") || same_word(field, "N/A") ||
           same_word(field, "#N/A") || same_word(field, "NaN") || same_word(field, "null");
}

static bool is_comment(const record_scanner *scanner, int64_t columns)
{
    const char *first = scanner->fields.data;
    return first[0] == '#' && (!first[1] || first[1] == ' ' || scanner->field_count != columns);
}

static int64_t count_columns(const record_scanner *scanner)
{
    return scanner->separator == ' ' ? scanner->filled_count : scanner->field_count;
}

/* Whether a comma within a number, as in 1,234 or 0,5, could have made two of the fields. Where
 * `kinds` says that a column holds counts, only a comma before three digits could. */
static bool may_split_number(const record_scanner *scanner, const column_kind *kinds)
{
    const char *field = scanner->fields.data;
    for (int64_t i = 1; scanner->separator == ',' && i < scanner->field_count; i++) {
        const char *next = next_field(field);
        const bool is_count = kinds && kinds[i - 1] == COLUMN_OF_COUNTS;
        if (is_whole_number(field + (*field == '-')) && is_digit(*next) &&
            (!is_count || strspn(next, "0123456789") == 3))
            return true;
        field = next;
    }
    return false;
}

/* Whether the columns of numbers get their numbers only if the record's first field is its name. */
static bool is_shifted(const record_scanner *scanner, const column_kind *kinds, int64_t headings)
{
    bool has_misfit = false;
    const char *field = scanner->fields.data;
    for (int64_t i = 0; i < headings; i++, field = next_field(field)) {
        if (kinds[i] != COLUMN_OF_COUNTS && kinds[i] != COLUMN_OF_REALS) continue;
        if (!is_number(next_field(field)) && !is_missing(next_field(field))) return false;
        has_misfit |= !is_number(field) && !is_missing(field);
    }
    return has_misfit;
}

/* Whether the record's only words, after its first field, are in its last. */
static bool ends_in_remark(const record_scanner *scanner)
{
    const char *field = next_field(scanner->fields.data);
    for (int64_t i = 2; i < scanner->filled_count; i++, field = next_field(field))
        if (!is_number(field)) return false;
    return !is_number(field) && !is_missing(field);
}

/* R's write.table starts each row with the row's name, and gives that column no heading. So every
 * row has one field more than the header. A row may have that by mistake too, so each name
 * must be in quotes as the header is, or be a row's number, or be a word in a row that does not end
 * in a remark. Failing that, a row must show that its numbers are a column to the right. */
static phylonn_status rows_have_names(phylonn_context *ctx, const record_scanner *header,
                                      const column_kind *kinds, record_scanner *rows,
                                      bool *have_names)
{
    *have_names = false;
    const int64_t headings = count_columns(header);
    bool needs_column = false, is_certain = false, has_doubtful_name = false, has_shift = false;
    bool is_numbered = true, has_whole_counts = false; /* the first: 1, 2, 3 and so on */
    for (double number = 1; *rows->at;) {
        RETURN_IF_FAILED(scan_record(ctx, rows));
        if (rows->filled_count == 0 || is_comment(rows, headings + 1)) continue;
        if (count_columns(rows) != headings + 1) return PHYLONN_OK;
        const char *first = rows->fields.data;
        const bool is_quoted = header->starts_with_quote && rows->starts_with_quote;
        needs_column |= rows->filled_count > header->filled_count;
        has_doubtful_name |=
            !is_quoted && !is_whole_number(first) && (is_number(first) || ends_in_remark(rows));
        has_shift |= is_shifted(rows, kinds, headings);
        is_certain |= is_quoted || !may_split_number(rows, NULL);
        double stated;
        is_numbered &= number_parse(first, &stated) && stated == number++;
        has_whole_counts |= !may_split_number(rows, kinds);
    }
    *have_names =
        needs_column &&
        (has_shift || (!has_doubtful_name && (is_certain || (is_numbered && has_whole_counts))));
    return PHYLONN_OK;
}

/* The scanner has just read the header. One heading does not show the separator, so then the rows
 * choose it. */
static phylonn_status find_row_names(phylonn_context *ctx, record_scanner *scanner,
                                     column_judge kind_of, bool *have_names)
{
    *have_names = false;
    column_kind *kinds = mem_zeroed(ctx, scanner->field_count + 1, sizeof *kinds);
    if (!kinds) return PHYLONN_ERR_MEMORY;
    const char *name = scanner->fields.data;
    for (int64_t i = 0; i < scanner->field_count; i++, name = next_field(name))
        kinds[i] = kind_of(name);
    record_scanner rows = {0};
    phylonn_status status = PHYLONN_OK;
    for (const char *one = separators; *one && status == PHYLONN_OK && !*have_names; one++) {
        if (count_columns(scanner) > 1 && *one != scanner->separator) continue;
        rows.at = scanner->at;
        rows.separator = *one;
        status = rows_have_names(ctx, scanner, kinds, &rows, have_names);
    }
    if (*have_names) scanner->separator = rows.separator;
    text_release(&rows.fields);
    mem_free(kinds);
    return status;
}

static phylonn_status read_header(phylonn_context *ctx, record_scanner *scanner,
                                  column_judge kind_of, phylonn_table **out)
{
    RETURN_IF_FAILED(scan_record(ctx, scanner));
    drop_comment_mark(&scanner->fields);
    bool has_row_names;
    RETURN_IF_FAILED(find_row_names(ctx, scanner, kind_of, &has_row_names));
    const int64_t count = count_columns(scanner) + has_row_names;
    table_column *columns = mem_alloc(ctx, count, sizeof *columns);
    if (!columns) return PHYLONN_ERR_MEMORY;
    if (has_row_names) columns[0] = (table_column){"", PHYLONN_TEXT};
    const char *name = scanner->fields.data;
    for (int64_t i = has_row_names; i < count; i++, name = next_field(name))
        columns[i] = (table_column){name, PHYLONN_TEXT};
    phylonn_status status = table_create(ctx, columns, count, out);
    mem_free(columns);
    RETURN_IF_FAILED(status);
    text_buffer *names = &(*out)->names;
    (*out)->headings = mem_copy(ctx, text_string(names), (size_t)names->length);
    for (int64_t i = 0; i < names->length; i++) names->data[i] = heading_letter(names->data[i]);
    return (*out)->headings ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

static phylonn_status read_rows(phylonn_context *ctx, record_scanner *scanner, phylonn_table *table)
{
    for (const char *start = scanner->at; *scanner->at;) {
        int64_t row = phylonn_table_rows(table);
        RETURN_IF_FAILED(MEM_RESERVE(ctx, table->lines, row + 1));
        table->lines[row] = scanner->line;
        RETURN_IF_FAILED(scan_record(ctx, scanner));
        if (scanner->unclosed) {
            ctx_set_message(ctx, "a quotation mark is never closed");
            return table_blame_row(ctx, table, row);
        }
        if (scanner->filled_count == 0 || is_comment(scanner, table->column_count)) continue;
        if (scanner->filled_count > table->column_count) {
            ctx_set_message(ctx,
                            "%lld values under %lld column names; name every column, and quote "
                            "any value that holds the separator",
                            (long long)scanner->filled_count, (long long)table->column_count);
            return table_blame_row(ctx, table, row);
        }
        if (table->cell_count + table->column_count > MAX_TABLE_CELLS)
            return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "%s: more than the limit of %d cells",
                            table->path, MAX_TABLE_CELLS);
        if (table->cell_count > scanner->at - start + MAX_IMPLIED_CELLS)
            return ctx_fail(
                ctx, PHYLONN_ERR_LIMIT,
                "%s: the rows are far shorter than the header, which names %lld columns",
                table->path, (long long)table->column_count);
        const char *field = scanner->fields.data;
        for (int64_t i = 0; i < table->column_count; i++) {
            bool present = i < scanner->field_count;
            table_add_text(ctx, table, present && !is_missing(field) ? field : NULL);
            if (present) field = next_field(field);
        }
        RETURN_IF_FAILED(table_status(ctx, table));
    }
    return PHYLONN_OK;
}

static phylonn_status parse(phylonn_context *ctx, const char *path, const text_buffer *content,
                            record_scanner *scanner, column_judge kind_of, phylonn_table **table)
{
    scanner->at = text_string(content);
    if ((int64_t)strlen(scanner->at) < content->length)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: not a text file; save the table as CSV in UTF-8", path);
    RETURN_IF_FAILED(find_header(ctx, scanner, kind_of));
    if (!scanner->separator) RETURN_IF_FAILED(find_unknown_header(ctx, scanner));
    if (!scanner->separator)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: no header found; the table needs a line of column names, such as "
                        "file,species",
                        path);
    RETURN_IF_FAILED(read_header(ctx, scanner, kind_of, table));
    (*table)->separator = scanner->separator;
    (*table)->path = mem_string(ctx, path);
    if (!(*table)->path) return PHYLONN_ERR_MEMORY;
    return read_rows(ctx, scanner, *table);
}

phylonn_status delimited_read(phylonn_context *ctx, const char *path, column_judge kind_of,
                              phylonn_table **out)
{
    text_buffer content = {0};
    record_scanner scanner = {0};
    phylonn_table *table = NULL;
    phylonn_status status = input_read_all(ctx, path, true, MAX_TABLE_BYTES, &content);
    if (status == PHYLONN_OK) status = parse(ctx, path, &content, &scanner, kind_of, &table);
    text_release(&content);
    text_release(&scanner.fields);
    return table_deliver(ctx, status, table, out);
}
