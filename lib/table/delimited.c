#include "table/delimited.h"

#include "core/input.h"
#include "core/memory.h"
#include "table/cell.h"

#include <string.h>

enum {
    MAX_TABLE_BYTES = 1 << 30,
    MAX_TABLE_CELLS = 200000000,
    /* Cells beyond one for each byte, which only short rows under a long header can make. */
    MAX_IMPLIED_CELLS = 2000000,
};

static phylonn_status read_header(phylonn_context *ctx, record_scanner *scanner,
                                  column_judge kind_of, phylonn_table **out)
{
    RETURN_IF_FAILED(scan_record(ctx, scanner));
    record_drop_comment_mark(scanner);
    bool has_row_names;
    RETURN_IF_FAILED(find_row_names(ctx, scanner, kind_of, &has_row_names));
    const int64_t count = record_columns(scanner) + has_row_names;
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
        if (scanner->filled_count == 0 || record_is_comment(scanner, table->column_count)) continue;
        if (scanner->filled_count > table->column_count) {
            ctx_set_message(ctx,
                            "this row has %lld values under %lld column names; name every column, "
                            "and quote any value that holds the separator",
                            (long long)scanner->filled_count, (long long)table->column_count);
            return table_blame_row(ctx, table, row);
        }
        if (table->cell_count + table->column_count > MAX_TABLE_CELLS)
            return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                            "%s: the table has more than the limit of %d cells", table->path,
                            MAX_TABLE_CELLS);
        if (table->cell_count > scanner->at - start + MAX_IMPLIED_CELLS)
            return ctx_fail(
                ctx, PHYLONN_ERR_LIMIT,
                "%s: the rows are far shorter than the header, which names %lld columns",
                table->path, (long long)table->column_count);
        const char *field = scanner->fields.data;
        for (int64_t i = 0; i < table->column_count; i++) {
            bool present = i < scanner->field_count;
            table_add_text(ctx, table, present && !field_is_missing(field) ? field : NULL);
            if (present) field = next_field(field);
        }
        RETURN_IF_FAILED(table_status(ctx, table));
    }
    return PHYLONN_OK;
}

static phylonn_status parse(phylonn_context *ctx, const char *path, const text_buffer *content,
                            record_scanner *scanner, table_style style, phylonn_table **table)
{
    scanner->at = text_string(content);
    if ((int64_t)strlen(scanner->at) < content->length)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: this is not a text file; save the table as CSV in UTF-8", path);
    RETURN_IF_FAILED(find_header(ctx, scanner, style));
    if (!scanner->separator)
        return ctx_fail(
            ctx, PHYLONN_ERR_FORMAT,
            "%s: no header was found; the table needs a line of column names, such as %s", path,
            style.may_lack_numbers ? "tip,habitat" : "file,species");
    RETURN_IF_FAILED(read_header(ctx, scanner, style.kind_of, table));
    (*table)->separator = scanner->separator;
    (*table)->path = mem_string(ctx, path);
    if (!(*table)->path) return PHYLONN_ERR_MEMORY;
    return read_rows(ctx, scanner, *table);
}

phylonn_status delimited_read(phylonn_context *ctx, const char *path, table_style style,
                              phylonn_table **out)
{
    text_buffer content = {0};
    record_scanner scanner = {0};
    phylonn_table *table = NULL;
    phylonn_status status = input_read_all(ctx, path, true, MAX_TABLE_BYTES, &content);
    if (status == PHYLONN_OK) status = parse(ctx, path, &content, &scanner, style, &table);
    text_release(&content);
    text_release(&scanner.fields);
    return table_deliver(ctx, status, table, out);
}
