#include "diversification/lineages/tip_states.h"

#include "core/memory.h"
#include "core/number.h"
#include "table/cell.h"
#include "table/delimited.h"
#include "tree/columns.h"
#include "tree/tip_names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct trait_row {
    int64_t tree, row;
    const char *tip;
};

/* The usual headings of the column of tips, the likeliest first. */
static const char *const tip_headings[] = {"tip",     "tip_label", "tips", "label",
                                           "species", "taxon",     "taxa", "name"};

static column_kind kind_of_column(const char *name)
{
    for (int64_t i = 0; i < COUNT_OF(tip_headings); i++)
        if (same_word(name, tip_headings[i])) return COLUMN_OF_TEXT;
    return COLUMN_UNKNOWN;
}

phylonn_status phylonn_table_read_traits(phylonn_context *ctx, const char *path,
                                         phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    ctx_begin_stage(ctx, "reading", 0);
    return delimited_read(ctx, path, (table_style){kind_of_column, true}, out);
}

/* Returns whether a column has no heading and only numbers the rows, as R and pandas save it. */
static bool numbers_rows(const phylonn_table *table, int64_t column)
{
    const int64_t rows = phylonn_table_rows(table);
    for (int64_t row = 0; row < rows; row++) {
        const char *text = phylonn_table_text(table, row, column);
        if (text && !is_whole_number(text)) return false;
    }
    return !*table->columns[column].name && table->column_count > 2;
}

/* Finds the trait's column. Without a name, it is the only one that holds nothing else. */
static phylonn_status find_trait_column(phylonn_context *ctx, int64_t tip_column,
                                        int64_t tree_column, trait_source *source)
{
    const phylonn_table *table = source->table;
    if (source->name) {
        RETURN_IF_FAILED(table_column_named(ctx, table, source->name, &source->column));
        if (source->column >= 0) return PHYLONN_OK;
    }
    text_buffer names = {0};
    int64_t count = 0;
    for (int64_t column = 0; column < table->column_count; column++) {
        const bool is_key = column == tree_column && table->column_count > 2;
        if (column == tip_column || is_key || numbers_rows(table, column)) continue;
        if (count++ < 12)
            text_printf(ctx, &names, "%s%.60s", count > 1 ? ", " : "",
                        table_heading(table, column));
        source->column = column;
    }
    phylonn_status status = text_status(ctx, &names);
    if (status == PHYLONN_OK && count == 0)
        status = ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                          "%s: a table of traits needs a column of tips and a column of states",
                          table_origin(table));
    else if (status == PHYLONN_OK && source->name)
        status = ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                          "%s has no column called '%.60s'; choose the trait from: %s",
                          table_origin(table), source->name, text_string(&names));
    else if (status == PHYLONN_OK && count > 1)
        status = ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                          "%s has several traits; choose one with the option trait, from: %s",
                          table_origin(table), text_string(&names));
    text_release(&names);
    return status;
}

static int compare_rows(const void *left, const void *right)
{
    const trait_row *a = left, *b = right;
    if (a->tree != b->tree) return a->tree < b->tree ? -1 : 1;
    return compare_names_in_any_case(a->tip, b->tip);
}

void normalise_state(const char *text, char name[STATE_NAME_SIZE])
{
    double number;
    if (number_parse(text, &number) && isfinite(number))
        number_format(name, number);
    else
        (void)snprintf(name, STATE_NAME_SIZE, "%s", text);
}

/* Reads a state, which is empty if it is unknown. A tip that has two, as in 0&1, counts as that,
 * but "fish & squid" is one name. */
static void read_state(const char *text, char name[STATE_NAME_SIZE])
{
    static const char *const unknowns[] = {"?", "-", "NA", "N/A", "NaN", "unknown"};
    *name = '\0';
    for (int64_t i = 0; text && i < COUNT_OF(unknowns); i++)
        if (same_word(text, unknowns[i])) return;
    if (text && (!strchr(text, '&') || strstr(text, " & "))) normalise_state(text, name);
}

static void state_of_row(const trait_source *source, int64_t row, char name[STATE_NAME_SIZE])
{
    const double number = phylonn_table_real(source->table, row, source->column);
    read_state(phylonn_table_text(source->table, row, source->column), name);
    if (isfinite(number)) number_format(name, number);
}

/* Sorts the rows. Returns the first that repeats the tip of the one before it, or NULL. If
 * `only_conflicts` is set, their states must also differ. */
static const trait_row *sort_rows(trait_source *source, bool only_conflicts)
{
    qsort(source->rows, (size_t)source->row_count, sizeof *source->rows, compare_rows);
    for (const trait_row *row = source->rows + 1; row < source->rows + source->row_count; row++) {
        if (compare_rows(row - 1, row) != 0) continue;
        char first[STATE_NAME_SIZE], second[STATE_NAME_SIZE];
        state_of_row(source, row[-1].row, first);
        state_of_row(source, row->row, second);
        if (!only_conflicts || strcmp(first, second) != 0) return row;
    }
    return NULL;
}

static void list_rows(int64_t tip_column, trait_source *source)
{
    source->row_count = 0;
    for (int64_t row = 0; row < phylonn_table_rows(source->table); row++) {
        const char *tip = phylonn_table_text(source->table, row, tip_column);
        if (tip) source->rows[source->row_count++] = (trait_row){0, row, tip};
    }
}

/* The tips are in the column `tip`, or else in the first. But a first column that repeats its
 * words, as one of families does, gives way to a column with one of the usual headings. */
static phylonn_status find_tip_column(phylonn_context *ctx, trait_source *source, int64_t *column)
{
    const phylonn_table *table = source->table;
    RETURN_IF_FAILED(table_column_named(ctx, table, tip_headings[0], column));
    if (*column >= 0) return PHYLONN_OK;
    const int64_t first = numbers_rows(table, 0);
    list_rows(first, source);
    const bool gives_way =
        kind_of_column(table->columns[first].name) == COLUMN_UNKNOWN && sort_rows(source, false);
    for (int64_t i = 1; gives_way && *column < 0 && i < COUNT_OF(tip_headings); i++)
        RETURN_IF_FAILED(table_column_named(ctx, table, tip_headings[i], column));
    if (*column < 0) *column = first;
    return PHYLONN_OK;
}

static phylonn_status index_rows(phylonn_context *ctx, int64_t tip_column, int64_t tree_column,
                                 trait_source *source)
{
    const phylonn_table *table = source->table;
    list_rows(tip_column, source);
    /* A column `tree` may be a trait of plants. It is a key only if tips come several times. */
    source->is_by_tree =
        tree_column >= 0 && tree_column != source->column && sort_rows(source, false);
    for (int64_t i = 0; source->is_by_tree && i < source->row_count; i++)
        RETURN_IF_FAILED(
            table_count(ctx, table, source->rows[i].row, tree_column, &source->rows[i].tree));
    const trait_row *conflict = sort_rows(source, true);
    if (!conflict) return PHYLONN_OK;
    ctx_set_message(ctx, "the tip '%.200s' has two rows with different states; keep one%s",
                    conflict->tip,
                    kind_of_column(table->columns[tip_column].name) == COLUMN_UNKNOWN
                        ? ", or give the heading tip to the column that names the tips"
                        : "");
    return table_blame_row(ctx, table, MAX(conflict->row, conflict[-1].row));
}

phylonn_status trait_source_open(phylonn_context *ctx, const phylonn_table *table, const char *name,
                                 trait_source *source)
{
    *source = (trait_source){.table = table, .name = name || table ? name : STATE_COLUMN};
    if (!table) return PHYLONN_OK;
    int64_t tip_column, tree_column;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, source->rows, phylonn_table_rows(table) + 1));
    RETURN_IF_FAILED(find_tip_column(ctx, source, &tip_column));
    RETURN_IF_FAILED(table_column_named(ctx, table, "tree", &tree_column));
    RETURN_IF_FAILED(find_trait_column(ctx, tip_column, tree_column, source));
    source->name = table_heading(table, source->column);
    source->tip_heading = table_heading(table, tip_column);
    return index_rows(ctx, tip_column, tree_column, source);
}

void trait_source_release(trait_source *source)
{
    mem_free(source->rows);
}

/* Finds the place of a state among those seen so far, and adds it if it is new. */
static phylonn_status place_state(phylonn_context *ctx, const trait_source *source,
                                  const char *name, tip_states *states, int32_t *place)
{
    for (*place = 0; *place < states->count; ++*place) {
        if (strcmp(name, states->names[*place]) == 0) return PHYLONN_OK;
        if (same_word(name, states->names[*place]))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the states '%s' and '%s' differ only in their capitals; spell them "
                            "alike if they are one state, and otherwise rename one",
                            states->names[*place], name);
    }
    if (states->count == MOST_TRAIT_STATES)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the trait '%.60s' has more than the limit of %d states; merge some, or "
                        "divide a measurement into a few classes such as small and large",
                        source->name, MOST_TRAIT_STATES);
    memcpy(states->names[states->count++], name, STATE_NAME_SIZE);
    return PHYLONN_OK;
}

/* Orders numbers by their values, and before words. */
static int compare_states(const void *left, const void *right)
{
    double a, b;
    const bool is_number = number_parse(left, &a), is_other_number = number_parse(right, &b);
    if (is_number && is_other_number) return (a > b) - (a < b);
    return is_number != is_other_number ? is_other_number - is_number
                                        : compare_names_in_any_case(left, right);
}

/* Gives each tip its state's new place, and counts the tips. */
static void renumber(const binary_tree *binary, const int32_t *places, tip_states *states)
{
    memset(states->tips, 0, sizeof states->tips);
    states->unknown = binary->tips;
    for (int64_t node = 0; node < binary->count; node++) {
        int32_t *state = &states->of_node[node];
        if (*state == UNKNOWN_STATE) continue;
        *state = places[*state];
        states->tips[*state]++;
        states->unknown--;
    }
}

static void sort_states(const binary_tree *binary, tip_states *states)
{
    const tip_states unsorted = *states;
    int32_t places[MOST_TRAIT_STATES] = {0};
    qsort(states->names, (size_t)states->count, STATE_NAME_SIZE, compare_states);
    for (int i = 0; i < states->count; i++)
        while (strcmp(unsorted.names[i], states->names[places[i]]) != 0) places[i]++;
    renumber(binary, places, states);
}

static phylonn_status state_in_table(phylonn_context *ctx, const trait_source *source,
                                     const char *tip, int64_t position, char name[STATE_NAME_SIZE])
{
    const trait_row key = {source->is_by_tree ? position : 0, 0, tip};
    const trait_row *found =
        bsearch(&key, source->rows, (size_t)source->row_count, sizeof key, compare_rows);
    if (found)
        state_of_row(source, found->row, name);
    else if (*tip && compare_names_in_any_case(tip, source->tip_heading) == 0)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s starts with the tip '%.200s'; add a first line that names the "
                        "columns, such as tip,habitat",
                        table_origin(source->table), tip);
    return PHYLONN_OK;
}

static phylonn_status read_tips(phylonn_context *ctx, const trait_source *source,
                                const phylonn_tree *tree, const binary_tree *binary,
                                int64_t position, text_buffer *value, tip_states *states)
{
    for (int64_t node = 0; node < binary->count; node++) {
        states->of_node[node] = UNKNOWN_STATE;
        if (binary->nodes[node].second >= 0) continue;
        const int64_t tip = binary->nodes[node].source;
        char name[STATE_NAME_SIZE] = "";
        if (source->table)
            RETURN_IF_FAILED(
                state_in_table(ctx, source, phylonn_tree_label(tree, tip), position, name));
        else
            read_state(tree_get_value(ctx, tree, tip, source->name, value), name);
        if (*name) RETURN_IF_FAILED(place_state(ctx, source, name, states, &states->of_node[node]));
    }
    return text_status(ctx, value);
}

phylonn_status tip_states_find(phylonn_context *ctx, const trait_source *source,
                               const phylonn_tree *tree, const binary_tree *binary,
                               int64_t position, tip_states *states)
{
    states->count = 0;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, states->of_node, binary->count));
    text_buffer value = {0};
    const phylonn_status status = read_tips(ctx, source, tree, binary, position, &value, states);
    text_release(&value);
    RETURN_IF_FAILED(status);
    sort_states(binary, states);
    if (states->count) return PHYLONN_OK;
    if (!source->table)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "no tip has a state; give a table of tips and their states with the "
                        "option traits");
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s gives no state for any tip of this tree; its first column, or one called "
                    "tip, must name the tips as the tree does, such as '%.200s'",
                    table_origin(source->table),
                    phylonn_tree_label(tree, binary->nodes[binary->count - 1].source));
}

static int rarest_state(const tip_states *states)
{
    int rarest = 0;
    for (int i = 1; i < states->count; i++)
        if (states->tips[i] < states->tips[rarest]) rarest = i;
    return rarest;
}

phylonn_status tip_states_widen(phylonn_context *ctx, const binary_tree *binary, int count,
                                tip_states *states)
{
    if (states->count == count) return PHYLONN_OK;
    int32_t places[MOST_TRAIT_STATES] = {0};
    for (int i = 0; i < states->count; i++) {
        places[i] = states->names[i][0] - '0';
        if (places[i] < 0 || places[i] >= count || states->names[i][1])
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the tips have %d %s, but the option at gives the rates of %d; the "
                            "rarest state is '%s'",
                            states->count, plural(states->count, "state", "states"), count,
                            states->names[rarest_state(states)]);
    }
    states->count = count;
    for (int i = 0; i < count; i++) number_format(states->names[i], i);
    renumber(binary, places, states);
    return PHYLONN_OK;
}

void note_lone_state(phylonn_context *ctx, const tip_states *states, text_buffer *note)
{
    const int rarest = rarest_state(states);
    if (states->count <= 2 || states->tips[rarest] != 1) return;
    text_begin_remark(ctx, note);
    text_printf(ctx, note, "only one tip has the state '%s', so check that it is not misspelt",
                states->names[rarest]);
}

void note_unknown_states(phylonn_context *ctx, const phylonn_tree *tree, const binary_tree *binary,
                         const tip_states *states, text_buffer *note)
{
    enum { MOST_NAMED = 5 };
    if (!states->unknown) return;
    text_begin_remark(ctx, note);
    text_printf(ctx, note, "the state of %lld of the %lld tips is unknown (",
                (long long)states->unknown, (long long)binary->tips);
    for (int64_t node = 0, named = 0; node < binary->count && named < MOST_NAMED; node++)
        if (binary->nodes[node].second < 0 && states->of_node[node] == UNKNOWN_STATE)
            text_printf(ctx, note, "%s%.100s", named++ ? ", " : "",
                        phylonn_tree_label(tree, binary->nodes[node].source));
    text_add(ctx, note, states->unknown > MOST_NAMED ? " and others)" : ")");
}
