#include "tree/formats/trace.h"

#include "core/number.h"
#include "tree/formats/token.h"

#include <string.h>

enum { MOST_COLUMNS_NAMED = 10, MOST_NAME_BYTES = 80 };

/* A line's cells, one after another. */
typedef struct cell_cursor {
    const char *next;
    char separator;
    int64_t column;          /* of the present cell, from 1 */
    const char *start, *end; /* without quotes, or a tree's semicolon */
    bool is_tree;
} cell_cursor;

static cell_cursor cells_of(const char *line, char separator)
{
    return (cell_cursor){.next = line, .separator = separator};
}

/* Returns whether the cell is a tree. Each comment is only looked at once, even if it is never
 * closed. */
static bool starts_tree(const char *at)
{
    while (*at == '[') {
        at += 1 + strcspn(at + 1, "[]");
        if (*at != ']') return false;
        at += 1 + strspn(at + 1, " ");
    }
    return *at == '(';
}

static bool next_cell(cell_cursor *cell)
{
    const char separator[] = {cell->separator, '\0'};
    const char *at = cell->next + strspn(cell->next, " ");
    if (!*at) return false;
    cell->column++;
    cell->start = at + (*at == '"');
    cell->is_tree = starts_tree(cell->start);
    if (*at == '"') {
        cell->end = find_closing_quote(at);
        at = cell->end;
        if (cell->end > cell->start && cell->end[-1] == ';') cell->end--;
    } else if (cell->is_tree) {
        cell->end = find_outside_quotes(at, at, ";\t");
        /* Where semicolons separate the cells, the tree has its own only if there are two. */
        const bool has_semicolon =
            *cell->end == ';' && (cell->separator != ';' || cell->end[1] == ';');
        at = has_semicolon ? cell->end + 1 : cell->end;
    } else {
        at += strcspn(at, separator);
        cell->end = at;
        while (cell->end > cell->start && is_blank(cell->end[-1])) cell->end--;
    }
    at += strcspn(at, separator);
    cell->next = at + (*at != '\0');
    return true;
}

static phylonn_status keep_header(phylonn_context *ctx, tree_trace *trace, const char *line)
{
    const char *separator = "\t;,| ";
    while (separator[1] && !strchr(line, *separator)) separator++;
    cell_cursor cell = cells_of(line, *separator);
    bool has_names = false;
    while (next_cell(&cell)) has_names |= cell.end > cell.start;
    if (!has_names) return PHYLONN_OK;
    trace->separator = *separator;
    trace->header_cells = cell.column;
    trace->chosen = 0;
    trace->has_single_trees = false;
    text_truncate(&trace->header, 0);
    text_add(ctx, &trace->header, line);
    return text_status(ctx, &trace->header);
}

typedef struct row_layout {
    char separator;
    int64_t cells, trees;
    int64_t unnamed; /* the columns before the header's first; all of them if there is no header */
} row_layout;

static row_layout measure_row(const char *line, char separator)
{
    row_layout row = {.separator = separator};
    cell_cursor cell = cells_of(line, separator);
    while (next_cell(&cell)) row.trees += cell.is_tree;
    row.cells = row.unnamed = cell.column;
    return row;
}

/* Measures a row without a header that starts with a name, such as a gene's. With spaces between
 * its cells, only trees may follow the name. */
static row_layout measure_named_row(const char *line)
{
    const size_t length = strcspn(line, "\t;,|([=");
    if (length && !strchr("([=", line[length])) return measure_row(line, line[length]);
    const row_layout row = measure_row(line, ' ');
    return length && row.cells == row.trees + 1 ? row : (row_layout){0};
}

/* A row fits the header, or else starts with the number of its step or with a name. Any other line
 * may well hold several trees, but as a list; it is a row only if a column `is_wanted`. */
static row_layout find_layout(const tree_trace *trace, const char *line, bool is_wanted)
{
    double step;
    const char *after_step = number_scan(line, &step);
    row_layout row = {0};
    if (trace->header_cells > 1) {
        row = measure_row(line, trace->separator);
        row.unnamed = row.cells - trace->header_cells;
        if (row.unnamed == 0) return row;
    }
    /* Among rows of one tree, a longer line is two rows that have lost their line break. */
    if (trace->has_single_trees) return (row_layout){0};
    /* R's write.table() gives the column of row names no name. */
    if (row.unnamed == 1 && (after_step > line || *line == '"')) return row;
    if (after_step > line && *after_step && strchr("\t;,|", *after_step))
        return measure_row(line, *after_step);
    row = measure_named_row(line);
    if (row.trees < 2 && is_wanted) row = measure_row(line, strchr(line, '\t') ? '\t' : ' ');
    return row.trees < 2 ? (row_layout){0} : row;
}

/* Moves to the next column of trees, and moves `name` to its cell of the header, which is empty if
 * it has none. */
static bool next_tree_column(const row_layout *row, cell_cursor *cell, cell_cursor *name)
{
    while (next_cell(cell)) {
        if (cell->column <= row->unnamed || !next_cell(name)) name->start = name->end = "";
        if (cell->is_tree) return true;
    }
    return false;
}

static int64_t find_column(const tree_trace *trace, const row_layout *row, const char *line,
                           const char *wanted)
{
    double number = 0;
    const bool is_number = number_parse(wanted, &number);
    const size_t length = strlen(wanted);
    cell_cursor cell = cells_of(line, row->separator),
                name = cells_of(text_string(&trace->header), trace->separator);
    int64_t in_other_case = 0;
    while (next_tree_column(row, &cell, &name)) {
        if (is_number && number == (double)cell.column) return cell.column;
        if ((size_t)(name.end - name.start) != length) continue;
        if (memcmp(name.start, wanted, length) == 0) return cell.column;
        if (starts_with_word(name.start, wanted)) in_other_case = cell.column;
    }
    return in_other_case;
}

static phylonn_status refuse_row(phylonn_context *ctx, const tree_trace *trace,
                                 const row_layout *row, const char *line, const char *wanted)
{
    text_buffer names = {0};
    cell_cursor cell = cells_of(line, row->separator),
                name = cells_of(text_string(&trace->header), trace->separator);
    for (int64_t i = 0; i < MOST_COLUMNS_NAMED && next_tree_column(row, &cell, &name); i++) {
        if (i > 0) text_add(ctx, &names, i + 1 == row->trees ? " and " : ", ");
        if (name.end > name.start)
            text_printf(ctx, &names, "'%.*s'", (int)MIN(name.end - name.start, MOST_NAME_BYTES),
                        name.start);
        else
            text_printf(ctx, &names, "%lld", (long long)cell.column);
    }
    if (row->trees > MOST_COLUMNS_NAMED) text_add(ctx, &names, " and others");
    if (wanted)
        ctx_set_message(ctx, "no column of trees is called '%.80s'; the trees are in the %s %s",
                        wanted, plural(row->trees, "column", "columns"), text_string(&names));
    else
        ctx_set_message(ctx,
                        "each row holds %lld trees, in the columns %s; choose one with "
                        "--tree-column (tree_column in R and Python)",
                        (long long)row->trees, text_string(&names));
    const phylonn_status status = text_status(ctx, &names);
    text_release(&names);
    return status == PHYLONN_OK ? PHYLONN_ERR_FORMAT : status;
}

/* This quick test spares the usual trace, with one tree in a row, from being split into cells. */
static bool may_hold_two_trees(const char *open)
{
    const char *end = strchr(open, ';');
    if (!end) end = strchr(open, '\t');
    return end && strchr(end, '(');
}

phylonn_status trace_read_line(phylonn_context *ctx, tree_trace *trace, const char *wanted,
                               const char *line, const char **start, const char **end)
{
    *start = *end = NULL;
    const char *open = strchr(line, '(');
    const bool starts_as_row = is_digit(*line) || *line == '(';
    if (!starts_as_row && (!open || !find_tree_in_line(line, open + strlen(open))))
        return keep_header(ctx, trace, line);
    if (!open) return PHYLONN_OK;
    if (!wanted && !may_hold_two_trees(open)) {
        trace->has_single_trees = true;
        return PHYLONN_OK;
    }
    if (!trace->chosen) {
        const row_layout row = find_layout(trace, line, wanted != NULL);
        if (row.trees < (wanted ? 1 : 2)) return PHYLONN_OK;
        if (wanted) trace->chosen = find_column(trace, &row, line, wanted);
        if (!trace->chosen) return refuse_row(ctx, trace, &row, line, wanted);
        trace->separator = row.separator;
    }
    cell_cursor cell = cells_of(line, trace->separator);
    while (cell.column < trace->chosen && next_cell(&cell)) continue;
    *end = cell.end;
    *start = cell.column == trace->chosen ? cell.start : cell.end;
    return PHYLONN_OK;
}
