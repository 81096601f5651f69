#include "diversification/keyed_table.h"

#include "diversification/models/model.h"
#include "table/delimited.h"
#include "tree/formats/reader.h"

#include <stdio.h>
#include <string.h>

enum { FILE_NAME_SIZE = 256 };

static column_kind kind_of_column(const char *name)
{
    static const char *const counts[] = {"tree", "species", "known_species"};
    if (same_word(name, "file") || same_word(name, "clade")) return COLUMN_OF_TEXT;
    for (int64_t i = 0; i < COUNT_OF(counts); i++)
        if (same_word(name, counts[i])) return COLUMN_OF_COUNTS;
    bool is_parameter;
    return builtin_quantity_named(name, &is_parameter) ? COLUMN_OF_REALS : COLUMN_UNKNOWN;
}

phylonn_status phylonn_table_read(phylonn_context *ctx, const char *path, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    ctx_begin_stage(ctx, "reading", 0);
    return delimited_read(ctx, path, (table_style){kind_of_column, false}, out);
}

/* Unless they are given others, R and pandas call their rows by number. */
static bool has_row_names(const phylonn_table *table)
{
    for (int64_t row = 0; !*table->columns[0].name && row < phylonn_table_rows(table); row++) {
        const char *cell = phylonn_table_text(table, row, 0);
        if (cell && !is_whole_number(cell)) return true;
    }
    return false;
}

static const char *name_of_row(const keyed_table *keyed, int64_t row)
{
    return phylonn_table_text(keyed->table, row, keyed->name_column);
}

static const char *file_of_row(const keyed_table *keyed, int64_t row)
{
    return phylonn_table_text(keyed->table, row, keyed->file_column);
}

static phylonn_status index_row(phylonn_context *ctx, keyed_table *keyed, int64_t row,
                                int64_t tree_column)
{
    const char *file = file_of_row(keyed, row);
    const char *name = name_of_row(keyed, row);
    int64_t position = keyed->by_order ? row + 1 : 0;
    if (keyed->by_tree &&
        table_count(ctx, keyed->table, row, tree_column, &position) != PHYLONN_OK) {
        /* The last row may be a total. */
        const char *cell = phylonn_table_text(keyed->table, row, tree_column);
        if (row > 0 && row + 1 == phylonn_table_rows(keyed->table) && cell &&
            !strpbrk(cell, "0123456789"))
            return PHYLONN_OK;
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s; the column `tree` is for a tree's position in its file, and a tree's "
                        "name goes in a column called `name`",
                        ctx->message);
    }
    if (keyed->by_file && !file) return PHYLONN_OK;
    if (file || position)
        RETURN_IF_FAILED(
            row_index_add(ctx, &keyed->places, (tree_identity){file, position, NULL}, row));
    /* A file's row without a name or a position is for the trees that no other row names. */
    if (keyed->name_column < 0 || (!name && (!file || position))) return PHYLONN_OK;
    RETURN_IF_FAILED(
        keyed->by_name ? row_index_add(ctx, &keyed->named_files, (tree_identity){.file = name}, row)
                       : row_index_add(ctx, &keyed->files, (tree_identity){.file = file}, row));
    return row_index_add(ctx, &keyed->names, (tree_identity){file, 0, name}, row);
}

phylonn_status keyed_table_open(phylonn_context *ctx, const phylonn_table *table,
                                const int64_t *value_columns, int64_t value_count,
                                bool rows_are_trees, keyed_table *keyed)
{
    *keyed = (keyed_table){.table = table};
    int64_t tree_column;
    RETURN_IF_FAILED(table_column_named(ctx, table, "file", &keyed->file_column));
    RETURN_IF_FAILED(table_column_named(ctx, table, "tree", &tree_column));
    keyed->by_file = keyed->file_column >= 0;
    keyed->by_tree = tree_column >= 0;
    const bool has_places = keyed->by_file || keyed->by_tree;
    /* Two columns of names do no harm where the table has other keys. */
    if (table_column_named(ctx, table, "name", &keyed->name_column) != PHYLONN_OK && !has_places &&
        !rows_are_trees)
        return PHYLONN_ERR_FORMAT;
    if (keyed->name_column < 0 && has_row_names(table)) keyed->name_column = 0;
    keyed->by_name = !has_places && keyed->name_column >= 0;
    keyed->by_order = !has_places && rows_are_trees;
    if (!has_places && !keyed->by_name && !keyed->by_order)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: no `name`, `file` or `tree` column says which tree each row is for",
                        table_origin(table));
    for (int64_t row = 0; row < phylonn_table_rows(table); row++)
        RETURN_IF_FAILED(index_row(ctx, keyed, row, tree_column));
    row_index_sort(&keyed->places, table, value_columns, value_count);
    row_index_sort(&keyed->names, table, value_columns, value_count);
    row_index_sort(&keyed->named_files, table, value_columns, value_count);
    row_index_sort(&keyed->files, table, NULL, 0);
    return PHYLONN_OK;
}

void keyed_table_release(keyed_table *keyed)
{
    row_index_release(&keyed->places);
    row_index_release(&keyed->names);
    row_index_release(&keyed->named_files);
    row_index_release(&keyed->files);
    mem_free(keyed->uses);
}

static const row_key *find_name(const keyed_table *keyed, const char *file, const char *name)
{
    if (!name) return NULL;
    return row_index_find(&keyed->names, (tree_identity){keyed->by_file ? file : NULL, 0, name});
}

static bool has_name(const keyed_table *keyed, int64_t row, const char *name)
{
    const char *stated = name_of_row(keyed, row);
    return stated && compare_tip_names((const void *)&stated, (const void *)&name) == 0;
}

/* Returns what is known of a file's rows, or NULL if nothing is. */
static row_use *use_of_file(const keyed_table *keyed, const char *file)
{
    const row_key *key =
        row_index_find(&keyed->files, (tree_identity){.file = keyed->by_file ? file : NULL});
    return key && keyed->uses ? &keyed->uses[key->row] : NULL;
}

/* Finds the row that is named after a file, with or without its ending. */
static const row_key *find_named_file(const keyed_table *keyed, const char *file)
{
    if (!file) return NULL;
    const row_key *key = row_index_find(&keyed->named_files, (tree_identity){.file = file});
    if (key) return key;
    char stem[FILE_NAME_SIZE];
    (void)snprintf(stem, sizeof stem, "%s", path_base_name(file));
    if (ends_with(stem, ".gz")) stem[strlen(stem) - 3] = '\0';
    char *ending = strrchr(stem, '.');
    if (ending) *ending = '\0';
    return find_name(keyed, NULL, stem);
}

static phylonn_status refuse_absent(phylonn_context *ctx, const keyed_table *keyed,
                                    tree_identity tree)
{
    const char *origin = table_origin(keyed->table);
    if (keyed->by_name && (tree.name || tree.file))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row named '%.200s'; add one", origin,
                        tree.name ? tree.name : path_base_name(tree.file));
    if (keyed->by_name)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s identifies trees by name, but tree %lld has no name", origin,
                        (long long)tree.position);
    if (!keyed->by_file)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row for tree %lld; add one", origin,
                        (long long)tree.position);
    if (!tree.file)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s identifies trees by its column `file`, but this tree was not read from "
                        "a file; use only a `tree` or `name` column",
                        origin);
    if (!keyed->by_tree)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row whose file is '%s'; add one",
                        origin, path_from_last_folder(tree.file));
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row for tree %lld of %s; add one", origin,
                    (long long)tree.position, path_base_name(tree.file));
}

/* What a first pass over the trees learns. */
typedef struct name_survey {
    bool has_match, has_named_tree;
    bool is_incomplete;  /* a file could not be read, and may hold any name */
    text_buffer absence; /* the message for the first tree without a row */
} name_survey;

/* Returns what is known of a row's name, or NULL if it has none or the row is not indexed. */
static row_use *use_of_name(const keyed_table *keyed, int64_t row)
{
    const row_key *key = find_name(keyed, file_of_row(keyed, row), name_of_row(keyed, row));
    return key ? &keyed->uses[key->row] : NULL;
}

static bool is_stray(const keyed_table *keyed, int64_t row)
{
    const row_use *use = use_of_name(keyed, row);
    return use && !use->is_matched && !same_word(name_of_row(keyed, row), "total");
}

static void match_row(const keyed_table *keyed, int64_t row, bool is_full)
{
    row_use *use = use_of_name(keyed, row);
    if (!use) return;
    use->is_matched = true;
    use->is_matched_fully |= is_full;
}

static void survey_tree(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                        name_survey *survey)
{
    const row_key *by_name = find_name(keyed, tree.file, tree.name);
    if (by_name) match_row(keyed, by_name->row, has_name(keyed, by_name->row, tree.name));
    if (!keyed->by_name) {
        row_use *file_use = by_name ? use_of_file(keyed, tree.file) : NULL;
        if (file_use) file_use->names_trees = true;
        return;
    }
    const row_key *by_file = find_named_file(keyed, tree.file);
    if (by_file) match_row(keyed, by_file->row, false);
    survey->has_match |= by_name || by_file;
    survey->has_named_tree |= tree.name != NULL;
    survey->is_incomplete |= tree.position == 0;
    if (by_name || by_file || tree.position == 0 || survey->absence.length) return;
    (void)refuse_absent(ctx, keyed, tree);
    text_add(ctx, &survey->absence, ctx->message);
}

static phylonn_status survey_names(phylonn_context *ctx, const keyed_table *keyed,
                                   phylonn_reader *trees, name_survey *survey)
{
    for (const reader_item *item = &trees->item;;) {
        bool ended;
        RETURN_IF_FAILED(reader_advance(ctx, trees, &ended));
        if (ended) return text_status(ctx, &survey->absence);
        const tree_identity tree = {item->file, item->position,
                                    reader_item_name(item, &trees->texts)};
        survey_tree(ctx, keyed, tree, survey);
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
}

static phylonn_status require_tree_for_each_name(phylonn_context *ctx, const keyed_table *keyed,
                                                 const name_survey *survey)
{
    for (int64_t row = 0; row < phylonn_table_rows(keyed->table); row++) {
        if (!is_stray(keyed, row)) continue;
        ctx_set_message(ctx, "no tree or file is named '%.200s'; %s", name_of_row(keyed, row),
                        survey->has_match || survey->has_named_tree
                            ? "correct that name, or leave it out"
                            : "the trees have no names of their own, so identify them by their "
                              "files or positions");
        return keyed->table->path ? table_blame_row(ctx, keyed->table, row) : PHYLONN_ERR_FORMAT;
    }
    return PHYLONN_OK;
}

static void find_strays(const keyed_table *keyed)
{
    for (int64_t row = 0; row < phylonn_table_rows(keyed->table); row++) {
        row_use *file_use = use_of_file(keyed, file_of_row(keyed, row));
        if (file_use && !file_use->stray && is_stray(keyed, row)) file_use->stray = row + 1;
    }
}

static phylonn_status settle_names(phylonn_context *ctx, keyed_table *keyed,
                                   const name_survey *survey, const tree_selection *selection)
{
    if (!keyed->by_name) {
        find_strays(keyed);
        return PHYLONN_OK;
    }
    if (keyed->by_order && !survey->has_match) {
        keyed->by_name = false;
        keyed->has_foreign_names = survey->has_named_tree && keyed->names.count > 0;
        return PHYLONN_OK;
    }
    keyed->by_order = false;
    if (!survey->is_incomplete) RETURN_IF_FAILED(require_tree_for_each_name(ctx, keyed, survey));
    /* A tree that is passed over needs no row. */
    if (!survey->absence.length || selection->burnin > 0 || selection->thin > 1) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s", survey->absence.data);
}

static phylonn_status bind_names(phylonn_context *ctx, keyed_table *keyed,
                                 const phylonn_reader *reader)
{
    phylonn_reader *trees;
    RETURN_IF_FAILED(reader_open_again(ctx, reader, &trees));
    if (!trees) return PHYLONN_OK;
    name_survey survey = {0};
    keyed->uses = mem_zeroed(ctx, phylonn_table_rows(keyed->table), sizeof *keyed->uses);
    ctx_begin_stage(ctx, "reading", 0);
    phylonn_status status =
        keyed->uses ? survey_names(ctx, keyed, trees, &survey) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) status = settle_names(ctx, keyed, &survey, &reader->selection);
    text_release(&survey.absence);
    phylonn_reader_free(trees);
    return status;
}

phylonn_status keyed_table_bind(phylonn_context *ctx, keyed_table *keyed,
                                const phylonn_reader *reader)
{
    if (keyed->name_column >= 0) RETURN_IF_FAILED(bind_names(ctx, keyed, reader));
    /* Positions start again in each file, so they cannot tell the trees of several apart. */
    const bool has_several_files = reader->paths && reader->count > 1;
    if (!(keyed->by_tree || keyed->by_order) || keyed->by_file || !has_several_files)
        return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s: there are several tree files, so the table needs a `file` column",
                    table_origin(keyed->table));
}

phylonn_status keyed_table_finish(phylonn_context *ctx, const keyed_table *keyed, int64_t trees)
{
    if (keyed->by_order && trees != phylonn_table_rows(keyed->table))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: the table has %lld rows for %lld trees; add a `tree` column to say "
                        "which row is for which tree",
                        table_origin(keyed->table), (long long)phylonn_table_rows(keyed->table),
                        (long long)trees);
    if (keyed->has_foreign_names)
        ctx_remark(ctx,
                   "%s: none of its names matches a tree's name, so its rows were matched to the "
                   "trees in order",
                   table_origin(keyed->table));
    return PHYLONN_OK;
}

/* The trees may have been reordered since a table with both their positions and their names was
 * made. */
static phylonn_status require_same_name(phylonn_context *ctx, const keyed_table *keyed,
                                        tree_identity tree, int64_t row)
{
    const char *stated = name_of_row(keyed, row);
    if (!stated || compare_names_in_any_case(stated, tree.name) == 0) return PHYLONN_OK;
    ctx_set_message(ctx,
                    "this row calls tree %lld '%.200s', but that tree is '%.200s'; remove the "
                    "`tree` column to match rows by name",
                    (long long)tree.position, stated, tree.name);
    return table_blame_row(ctx, keyed->table, row);
}

/* Fails for a tree that has no row, although other trees of its file have rows with their names. */
static phylonn_status refuse_unlisted(phylonn_context *ctx, const keyed_table *keyed,
                                      tree_identity tree, int64_t stray)
{
    if (!tree.name)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s names the trees of this file, but tree %lld has no name",
                        table_origin(keyed->table), (long long)tree.position);
    if (!stray)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row named '%.200s'; add one",
                        table_origin(keyed->table), tree.name);
    ctx_set_message(ctx, "no tree is named '%.200s', and no row is named '%.200s'",
                    name_of_row(keyed, stray - 1), tree.name);
    return table_blame_row(ctx, keyed->table, stray - 1);
}

/* Corrects `*key`, which was found by the tree's file and position. If the table's names are those
 * of that file's trees, a row with a name serves no other tree. `named` is the row with the tree's
 * name, or NULL. */
static phylonn_status heed_names(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                                 const row_key *named, const row_key **key)
{
    const row_use *file_use = use_of_file(keyed, tree.file);
    if (!named && !(file_use && file_use->names_trees)) return PHYLONN_OK;
    if ((*key)->position)
        return tree.name ? require_same_name(ctx, keyed, tree, (*key)->row) : PHYLONN_OK;
    *key = named ? named : find_name(keyed, tree.file, "");
    return *key ? PHYLONN_OK : refuse_unlisted(ctx, keyed, tree, file_use->stray);
}

/* A name may be in another letter case, unless it is another tree's as it stands. */
static const row_key *find_own_name(const keyed_table *keyed, tree_identity tree)
{
    const row_key *key = find_name(keyed, tree.file, tree.name);
    if (!key || !keyed->uses || has_name(keyed, key->row, tree.name)) return key;
    const row_use *use = use_of_name(keyed, key->row);
    return use && use->is_matched_fully ? NULL : key;
}

phylonn_status keyed_table_find(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                                int64_t *row)
{
    const row_key *named = find_own_name(keyed, tree);
    const row_key *key = keyed->by_tree ? NULL : named;
    if (!key && keyed->by_name) key = find_named_file(keyed, tree.file);
    if (!key && !(keyed->by_name && tree.name)) {
        key = row_index_find(&keyed->places, (tree_identity){keyed->by_file ? tree.file : NULL,
                                                             tree.position, NULL});
        if (key) RETURN_IF_FAILED(heed_names(ctx, keyed, tree, named, &key));
    }
    if (!key) return refuse_absent(ctx, keyed, tree);
    *row = key->row;
    if (key->rival < 0) return PHYLONN_OK;
    ctx_set_message(
        ctx, "an earlier row for the same tree has other values; keep only one of the two rows");
    return table_blame_row(ctx, keyed->table, MAX(key->row, key->rival));
}
