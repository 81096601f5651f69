#include "table/header_line.h"

#include "table/cell.h"

enum { MAX_TITLE_LINES = 100 };

static const char *next_line(const char *start)
{
    start += strcspn(start, "\r\n");
    return start + (start[0] != '\0') + (start[0] == '\r' && start[1] == '\n');
}

/* Scores the record as a header: 2 for each name that is known. A record that is split at spaces,
 * or has a single field, may be a title, so it scores 1 for one known name and 2 for more. */
static int64_t header_score(record_scanner *scanner, column_judge kind_of)
{
    text_buffer *fields = &scanner->fields;
    record_drop_comment_mark(scanner);
    for (int64_t i = 0; i < fields->length; i++) fields->data[i] = heading_letter(fields->data[i]);
    int64_t known = 0;
    const char *field = fields->data;
    for (int64_t i = 0; i < scanner->field_count; i++, field = next_field(field))
        known += kind_of(field) != COLUMN_UNKNOWN;
    const bool may_be_title = scanner->separator == ' ' || scanner->filled_count == 1;
    return may_be_title ? MIN(known, 2) : 2 * known;
}

static phylonn_status find_known_header(phylonn_context *ctx, record_scanner *scanner,
                                        column_judge kind_of, record_scanner *best)
{
    int64_t best_score = 0;
    const char *start = best->at;
    for (int64_t line = 1; line <= MAX_TITLE_LINES && *start; line++) {
        for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
            scanner->at = start;
            scanner->separator = *separator;
            RETURN_IF_FAILED(scan_record(ctx, scanner));
            const int64_t score = header_score(scanner, kind_of);
            /* On a tie, a lower line in another style is the header. */
            const bool is_restyled =
                best->separator == ' ' || (score > 2 && best->separator != *separator);
            const bool wins_tie = score && score == best_score && line > best->line && is_restyled;
            if (score > best_score || wins_tie)
                *best = (record_scanner){.at = start, .line = line, .separator = *separator};
            best_score = MAX(best_score, score);
        }
        start = next_line(start);
    }
    return PHYLONN_OK;
}

static bool holds_number(const record_scanner *scanner)
{
    const char *field = scanner->fields.data;
    for (int64_t i = 0; i < scanner->field_count; i++, field = next_field(field))
        if (field_is_number(field)) return true;
    return false;
}

static phylonn_status find_unknown_header(phylonn_context *ctx, record_scanner *scanner,
                                          record_scanner *best)
{
    const char *start = best->at;
    for (int64_t line = 1; line <= MAX_TITLE_LINES && *start && !best->separator; line++) {
        for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
            scanner->at = start;
            scanner->separator = *separator;
            RETURN_IF_FAILED(scan_record(ctx, scanner));
            int64_t names = holds_number(scanner) ? 0 : scanner->filled_count;
            if (names <= best->filled_count) continue;
            do RETURN_IF_FAILED(scan_record(ctx, scanner));
            while (!scanner->filled_count && *scanner->at);
            /* R's row names make one value more. */
            if ((scanner->filled_count == names || scanner->filled_count == names + 1) &&
                holds_number(scanner))
                *best = (record_scanner){start, line, *separator, .filled_count = names};
        }
        start = next_line(start);
    }
    return PHYLONN_OK;
}

/* Words cannot tell a header from the rows. It is then the first line that has as many fields as
 * the next, or one fewer if the rows have names. Spaces are the last separator to be tried, since
 * they part the words of a title too. */
static phylonn_status find_header_of_words(phylonn_context *ctx, record_scanner *scanner,
                                           record_scanner *best)
{
    const char *first = best->at;
    for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
        const char *start = first;
        if (*separator == ' ' && best->separator) break;
        for (int64_t line = 1; line <= MAX_TITLE_LINES && *start;
             line++, start = next_line(start)) {
            scanner->at = start;
            scanner->separator = *separator;
            RETURN_IF_FAILED(scan_record(ctx, scanner));
            const int64_t names = scanner->field_count, filled = scanner->filled_count;
            const bool names_rows =
                filled == 1 && (scanner->starts_with_quote || !*scanner->fields.data);
            if (filled < 2 && !names_rows) continue;
            do RETURN_IF_FAILED(scan_record(ctx, scanner));
            while (!scanner->filled_count && *scanner->at);
            const int64_t values = scanner->field_count;
            if (values < 2 || (values != names && values != names + 1)) continue;
            if (!best->separator || line < best->line)
                *best = (record_scanner){start, line, .separator = *separator};
            break;
        }
    }
    return PHYLONN_OK;
}

phylonn_status find_header(phylonn_context *ctx, record_scanner *scanner, table_style style)
{
    record_scanner best = {.at = scanner->at};
    RETURN_IF_FAILED(find_known_header(ctx, scanner, style.kind_of, &best));
    if (!best.separator && style.may_lack_numbers)
        RETURN_IF_FAILED(find_header_of_words(ctx, scanner, &best));
    if (!best.separator) RETURN_IF_FAILED(find_unknown_header(ctx, scanner, &best));
    best.fields = scanner->fields;
    *scanner = best;
    return PHYLONN_OK;
}
