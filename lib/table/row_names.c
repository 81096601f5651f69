/* Recognises the row names that R's write.table puts in a first column without a heading. */
#include "core/memory.h"
#include "core/number.h"
#include "table/cell.h"
#include "table/header_line.h"

/* Returns whether a comma within a number, as in 1,234 or 0,5, could have made two of the fields.
 * Where `kinds` says that a column holds counts, only a comma before three digits could. */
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

/* Returns whether the columns of numbers get their numbers only if the record's first field is its
 * name. */
static bool is_shifted(const record_scanner *scanner, const column_kind *kinds, int64_t headings)
{
    bool has_misfit = false;
    const char *field = scanner->fields.data;
    for (int64_t i = 0; i < headings; i++, field = next_field(field)) {
        if (kinds[i] != COLUMN_OF_COUNTS && kinds[i] != COLUMN_OF_REALS) continue;
        if (!field_is_number(next_field(field)) && !field_is_missing(next_field(field)))
            return false;
        has_misfit |= !field_is_number(field) && !field_is_missing(field);
    }
    return has_misfit;
}

/* Returns whether the record's only words, after its first field, are in its last. */
static bool ends_in_remark(const record_scanner *scanner)
{
    const char *field = next_field(scanner->fields.data);
    for (int64_t i = 2; i < scanner->filled_count; i++, field = next_field(field))
        if (!field_is_number(field)) return false;
    return !field_is_number(field) && !field_is_missing(field);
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
    const int64_t headings = record_columns(header);
    bool needs_column = false, is_certain = false, has_doubtful_name = false, has_shift = false;
    bool is_numbered = true, has_whole_counts = false; /* the first: 1, 2, 3 and so on */
    for (double number = 1; *rows->at;) {
        RETURN_IF_FAILED(scan_record(ctx, rows));
        if (rows->filled_count == 0 || record_is_comment(rows, headings + 1)) continue;
        if (record_columns(rows) != headings + 1) return PHYLONN_OK;
        const char *first = rows->fields.data;
        const bool is_quoted = header->starts_with_quote && rows->starts_with_quote;
        needs_column |= rows->filled_count > header->filled_count;
        has_doubtful_name |= !is_quoted && !is_whole_number(first) &&
                             (field_is_number(first) || ends_in_remark(rows));
        has_shift |= is_shifted(rows, kinds, headings);
        is_certain |= is_quoted || !may_split_number(rows, NULL);
        double stated;
        is_numbered &= number_parse(first, &stated) && stated == number++;
        has_whole_counts |= !may_split_number(rows, kinds);
    }
    const bool look_like_names =
        !has_doubtful_name && (is_certain || (is_numbered && has_whole_counts));
    *have_names = needs_column && (has_shift || look_like_names);
    return PHYLONN_OK;
}

phylonn_status find_row_names(phylonn_context *ctx, record_scanner *scanner, column_judge kind_of,
                              bool *have_names)
{
    *have_names = false;
    column_kind *kinds = mem_zeroed(ctx, scanner->field_count + 1, sizeof *kinds);
    if (!kinds) return PHYLONN_ERR_MEMORY;
    const char *name = scanner->fields.data;
    for (int64_t i = 0; i < scanner->field_count; i++, name = next_field(name))
        kinds[i] = kind_of(name);
    record_scanner rows = {0};
    phylonn_status status = PHYLONN_OK;
    for (const char *separator = TABLE_SEPARATORS;
         *separator && status == PHYLONN_OK && !*have_names; separator++) {
        if (record_columns(scanner) > 1 && *separator != scanner->separator) continue;
        rows.at = scanner->at;
        rows.separator = *separator;
        status = rows_have_names(ctx, scanner, kinds, &rows, have_names);
    }
    if (*have_names) scanner->separator = rows.separator;
    text_release(&rows.fields);
    mem_free(kinds);
    return status;
}
