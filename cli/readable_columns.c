/* The views that suit any table. */
#include "explanations.h"

#include <math.h>
#include <string.h>

/* Row -1 is the header. */
static const char *cell_text(const phylonn_table *rows, int64_t row, int64_t column,
                             char buffer[NUMBER_CHARS])
{
    if (row < 0) return phylonn_table_name(rows, column);
    const char *text = phylonn_table_text(rows, row, column);
    double value = phylonn_table_real(rows, row, column);
    if (text) return text;
    return format_number(buffer, value, value == floor(value) && fabs(value) < 1e9 ? 1 : 4);
}

static const char *const assumption_columns[] = {"condition", "dependence", "start", "density",
                                                 "recent"};

/* The column of the trees' names, or -1. Other tables may have a `name` that is no tree's. */
static int64_t tree_name_column(const phylonn_table *rows)
{
    return phylonn_table_find(rows, "tree") < 0 ? -1 : phylonn_table_find(rows, "name");
}

/* The columns to show, in order. A tree's name comes before the note, which may be long. */
static int64_t choose_columns(const view *state, const phylonn_table *rows, int64_t *chosen)
{
    const int64_t name = tree_name_column(rows), note = phylonn_table_find(rows, "note");
    int64_t count = 0;
    for (int64_t column = 0; column < phylonn_table_columns(rows); column++) {
        bool is_shown = column != name || (state->shows_names && note < 0);
        for (size_t i = 0; i < COUNT_OF(assumption_columns); i++)
            is_shown &= phylonn_table_type(rows, column) != PHYLONN_TEXT ||
                        strcmp(phylonn_table_name(rows, column), assumption_columns[i]) != 0;
        if (column == note && state->shows_names) chosen[count++] = name;
        if (is_shown) chosen[count++] = column;
    }
    return count;
}

static void show_row(FILE *out, const view *state, const phylonn_table *rows, int64_t row,
                     const int64_t *columns, int64_t count)
{
    int at = 0, owed = 0; /* spaces wait for something to follow them */
    for (int64_t i = 0; i < count; i++) {
        const int64_t column = columns[i];
        char buffer[NUMBER_CHARS];
        const char *text = cell_text(rows, row, column, buffer);
        bool is_text = phylonn_table_type(rows, column) == PHYLONN_TEXT;
        int length = characters_in(text, strlen(text)), padding = state->widths[column] - length;
        if (i + 1 == count && is_text && row >= 0 && length && at + owed + length > PAGE_WIDTH) {
            fputs("\n    ", out);
            put_wrapped(out, text, strlen(text), 4);
            return;
        }
        if (!is_text) owed += padding;
        if (length) {
            at += fprintf(out, "%*s", owed, "") + length;
            put_text(out, text, strlen(text));
            owed = 0;
        }
        owed += 2 + (is_text ? padding : 0);
    }
    fputc('\n', out);
}

void show_columns(FILE *out, view *state, const phylonn_table *rows)
{
    const bool had_names = state->shows_names;
    for (int64_t row = 0, name = tree_name_column(rows); row < phylonn_table_rows(rows); row++)
        state->shows_names |= phylonn_table_text(rows, row, name) != NULL;
    if (!state->started) {
        explain_models(out, state, rows, 0, phylonn_table_rows(rows));
        explain_assumptions(out, rows, phylonn_table_rows(rows));
    }
    /* The header comes again if the first name brings a new column. */
    int64_t first = state->started && had_names == state->shows_names ? 0 : -1;
    state->started = true;
    for (int64_t row = first; row < phylonn_table_rows(rows); row++) {
        for (int64_t column = 0; column < phylonn_table_columns(rows); column++) {
            char buffer[NUMBER_CHARS];
            const char *text = cell_text(rows, row, column, buffer);
            int length = characters_in(text, strlen(text));
            if (length > state->widths[column]) state->widths[column] = length;
        }
    }
    int64_t columns[MAX_COLUMNS];
    const int64_t count = choose_columns(state, rows, columns);
    for (int64_t row = first; row < phylonn_table_rows(rows); row++)
        show_row(out, state, rows, row, columns, count);
}

void show_records(FILE *out, view *state, const phylonn_table *rows)
{
    enum { NAME_WIDTH = 26 };
    const int64_t name = tree_name_column(rows);
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++) {
        if (state->started) fputc('\n', out);
        state->started = true;
        for (int64_t column = 0; column < phylonn_table_columns(rows); column++) {
            char buffer[NUMBER_CHARS];
            const char *text = cell_text(rows, row, column, buffer);
            bool is_absent_name = column == name && !phylonn_table_text(rows, row, column);
            if (*text && !is_absent_name)
                put_wrapped(out, text, strlen(text),
                            fprintf(out, "%-*s", NAME_WIDTH, phylonn_table_name(rows, column)));
        }
    }
}
