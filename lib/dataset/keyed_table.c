#include "dataset/keyed_table.h"

#include "core/delimited.h"
#include "core/memory.h"
#include "model/model.h"
#include "tree/reader.h"

#include <stdio.h>
#include <string.h>

enum { FILE_NAME_SIZE = 256 };

static bool is_known_column(const char *name)
{
    static const char *const keys[] = {"file", "tree", "species", "known_species"};
    for (int64_t i = 0; i < COUNT_OF(keys); i++)
        if (same_word(name, keys[i])) return true;
    for (const model_definition *const *model = all_models; *model; model++)
        if (model_quantity_named(*model, name) >= 0) return true;
    return false;
}

phylonn_status phylonn_table_read(phylonn_context *ctx, const char *path, phylonn_table **out)
{
    if (out) *out = NULL;
    if (!ctx || !path || !out) return ctx_null_argument(ctx, __func__);
    ctx_begin_stage(ctx, "reading", 0);
    return delimited_read(ctx, path, is_known_column, out);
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

static phylonn_status index_row(phylonn_context *ctx, keyed_table *keyed, int64_t row,
                                int64_t file_column, int64_t tree_column)
{
    const char *file = phylonn_table_text(keyed->table, row, file_column);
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
                        "%s; `tree` is a tree's position in its file, and its name goes in a "
                        "column called `name`",
                        ctx->message);
    }
    if (keyed->by_file && !file) return PHYLONN_OK;
    if (file || position)
        RETURN_IF_FAILED(
            row_index_add(ctx, &keyed->places, (tree_identity){file, position, NULL}, row));
    if (!name) return PHYLONN_OK;
    if (keyed->by_name)
        RETURN_IF_FAILED(
            row_index_add(ctx, &keyed->named_files, (tree_identity){.file = name}, row));
    return row_index_add(ctx, &keyed->names, (tree_identity){file, 0, name}, row);
}

phylonn_status keyed_table_open(phylonn_context *ctx, const phylonn_table *table,
                                const int64_t *value_columns, int64_t value_count,
                                bool rows_are_trees, keyed_table *keyed)
{
    *keyed = (keyed_table){.table = table};
    int64_t file_column, tree_column;
    RETURN_IF_FAILED(table_column_named(ctx, table, "file", &file_column));
    RETURN_IF_FAILED(table_column_named(ctx, table, "tree", &tree_column));
    keyed->by_file = file_column >= 0;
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
        RETURN_IF_FAILED(index_row(ctx, keyed, row, file_column, tree_column));
    row_index_sort(&keyed->places, table, value_columns, value_count);
    row_index_sort(&keyed->names, table, value_columns, value_count);
    row_index_sort(&keyed->named_files, table, value_columns, value_count);
    return PHYLONN_OK;
}

void keyed_table_release(keyed_table *keyed)
{
    row_index_release(&keyed->places);
    row_index_release(&keyed->names);
    row_index_release(&keyed->named_files);
}

static const row_key *find_name(const keyed_table *keyed, const char *file, const char *name)
{
    if (!name) return NULL;
    return row_index_find(&keyed->names, (tree_identity){keyed->by_file ? file : NULL, 0, name});
}

/* The row that is named after a file, with or without its ending. */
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
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s is keyed by name, but tree %lld has none",
                        origin, (long long)tree.position);
    if (!keyed->by_file)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row for tree %lld; add one", origin,
                        (long long)tree.position);
    if (!tree.file)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s is keyed by `file`, but this tree is from none; key it by `tree` or "
                        "`name` alone",
                        origin);
    if (!keyed->by_tree)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row whose file is '%s'; add one",
                        origin, path_from_last_folder(tree.file));
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row for tree %lld of %s; add one", origin,
                    (long long)tree.position, path_base_name(tree.file));
}

/* What a first pass over the trees learns. */
typedef struct name_survey {
    bool *is_matched; /* by row; rows of one name share the one that the index gives */
    bool has_match, has_named_tree;
    bool is_incomplete;  /* a file could not be read, and may hold any name */
    text_buffer absence; /* the message for the first tree without a row */
} name_survey;

static bool *match_of_row(const keyed_table *keyed, const name_survey *survey, int64_t row)
{
    return &survey->is_matched[find_name(keyed, NULL, name_of_row(keyed, row))->row];
}

static void survey_tree(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                        name_survey *survey)
{
    const row_key *by_name = find_name(keyed, NULL, tree.name);
    const row_key *by_file = find_named_file(keyed, tree.file);
    if (by_name) *match_of_row(keyed, survey, by_name->row) = true;
    if (by_file) *match_of_row(keyed, survey, by_file->row) = true;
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
    text_buffer texts = {0};
    phylonn_status status = PHYLONN_OK;
    while (status == PHYLONN_OK) {
        reader_item item;
        bool ended;
        text_truncate(&texts, 0);
        status = reader_take(ctx, trees, &texts, &item, &ended);
        if (status != PHYLONN_OK || ended) break;
        const tree_identity tree = {item.file, item.position, reader_item_name(&item, &texts)};
        survey_tree(ctx, keyed, tree, survey);
        reader_item_release(&item);
        status = ctx_poll(ctx);
    }
    text_release(&texts);
    return status == PHYLONN_OK ? text_status(ctx, &survey->absence) : status;
}

static phylonn_status require_tree_for_each_name(phylonn_context *ctx, const keyed_table *keyed,
                                                 const name_survey *survey)
{
    for (int64_t row = 0; row < phylonn_table_rows(keyed->table); row++) {
        const char *name = name_of_row(keyed, row);
        if (!name || *match_of_row(keyed, survey, row) || same_word(name, "total")) continue;
        ctx_set_message(
            ctx, "no tree or file is named '%.200s'; %s", name,
            survey->has_match || survey->has_named_tree
                ? "correct that name, or leave it out"
                : "the trees have no names of their own, so go by their files or positions");
        return keyed->table->path ? table_blame_row(ctx, keyed->table, row) : PHYLONN_ERR_FORMAT;
    }
    return PHYLONN_OK;
}

static phylonn_status settle_names(phylonn_context *ctx, keyed_table *keyed,
                                   const name_survey *survey, const tree_selection *selection)
{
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
    name_survey survey = {.is_matched =
                              mem_zeroed(ctx, phylonn_table_rows(keyed->table), sizeof(bool))};
    ctx_begin_stage(ctx, "reading", 0);
    phylonn_status status =
        survey.is_matched ? survey_names(ctx, keyed, trees, &survey) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) status = settle_names(ctx, keyed, &survey, reader_selection(reader));
    text_release(&survey.absence);
    mem_free(survey.is_matched);
    phylonn_reader_free(trees);
    return status;
}

phylonn_status keyed_table_bind(phylonn_context *ctx, keyed_table *keyed,
                                const phylonn_reader *reader)
{
    if (keyed->by_name) RETURN_IF_FAILED(bind_names(ctx, keyed, reader));
    /* Positions start again in each file, so they cannot tell the trees of several apart. */
    if (!(keyed->by_tree || keyed->by_order) || keyed->by_file || reader_file_count(reader) < 2)
        return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: with several tree files it needs a `file` column",
                    table_origin(keyed->table));
}

phylonn_status keyed_table_finish(phylonn_context *ctx, const keyed_table *keyed, int64_t trees)
{
    if (keyed->by_order && trees != phylonn_table_rows(keyed->table))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: %lld rows for %lld trees; add a `tree` column to say which is which",
                        table_origin(keyed->table), (long long)phylonn_table_rows(keyed->table),
                        (long long)trees);
    if (keyed->has_foreign_names)
        ctx_remark(ctx, "%s: none of its names is a tree's, so its rows were taken in order",
                   table_origin(keyed->table));
    return PHYLONN_OK;
}

/* The trees may have been reordered since a table with both their positions and their names was
 * made. */
static phylonn_status require_same_name(phylonn_context *ctx, const keyed_table *keyed,
                                        tree_identity tree, int64_t row)
{
    const char *stated = name_of_row(keyed, row);
    if (!stated || compare_tip_names((const void *)&stated, (const void *)&tree.name) == 0)
        return PHYLONN_OK;
    ctx_set_message(ctx,
                    "it calls tree %lld '%.200s', but that tree is '%.200s'; drop the `tree` "
                    "column to match rows by name",
                    (long long)tree.position, stated, tree.name);
    return table_blame_row(ctx, keyed->table, row);
}

phylonn_status keyed_table_find(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                                int64_t *row)
{
    const row_key *named = find_name(keyed, tree.file, tree.name);
    const row_key *key = keyed->by_tree ? NULL : named;
    if (!key && keyed->by_name) key = find_named_file(keyed, tree.file);
    if (!key && !(keyed->by_name && tree.name))
        key = row_index_find(&keyed->places, (tree_identity){keyed->by_file ? tree.file : NULL,
                                                             tree.position, NULL});
    if (!key) return refuse_absent(ctx, keyed, tree);
    if (named && keyed->by_tree) RETURN_IF_FAILED(require_same_name(ctx, keyed, tree, key->row));
    *row = key->row;
    if (key->rival < 0) return PHYLONN_OK;
    ctx_set_message(ctx, "an earlier row for the same tree has other values; keep one");
    return table_blame_row(ctx, keyed->table, MAX(key->row, key->rival));
}
