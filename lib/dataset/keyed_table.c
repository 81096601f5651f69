#include "dataset/keyed_table.h"

#include "core/delimited.h"
#include "core/memory.h"
#include "model/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static const char *base_name(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, "/\\"));) path = slash + 1;
    return path;
}

/* The path from its last folder on; or its base name, if it names no folder. */
static const char *from_last_folder(const char *path)
{
    const char *base = base_name(path), *start = base > path ? base - 1 : base;
    while (start > path && start[-1] != '/' && start[-1] != '\\') start--;
    return start + strspn(start, "./\\") >= base ? base : start;
}

static row_key make_key(const char *file, int64_t tree, int form)
{
    const char *names[NAME_FORMS] = {file, from_last_folder(file), base_name(file)};
    size_t length = strlen(names[form]) - (form != NAME_EXACT && ends_with(file, ".gz") ? 3 : 0);
    return (row_key){.name = names[form],
                     .length = length,
                     .tree = tree,
                     .rival = -1,
                     .has_folder = names[NAME_WITH_FOLDER] != names[NAME_ALONE]};
}

static int loose_letter(char c)
{
    return c == '\\' ? '/' : lower_case(c);
}

static int compare_keys(const row_key *a, const row_key *b, bool ignores_case)
{
    if (a->tree != b->tree) return a->tree < b->tree ? -1 : 1;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    if (!ignores_case) return memcmp(a->name, b->name, a->length);
    for (size_t i = 0; i < a->length; i++)
        if (loose_letter(a->name[i]) != loose_letter(b->name[i]))
            return loose_letter(a->name[i]) - loose_letter(b->name[i]);
    return 0;
}

static int compare_exact(const void *a, const void *b)
{
    return compare_keys(a, b, false);
}

static int compare_loose(const void *a, const void *b)
{
    return compare_keys(a, b, true);
}

static int (*const comparers[NAME_FORMS])(const void *, const void *) = {
    compare_exact, compare_loose, compare_loose};

static bool rows_agree(const phylonn_table *table, int64_t one, int64_t other,
                       const int64_t *columns, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        const char *a = phylonn_table_text(table, one, columns[i]);
        const char *b = phylonn_table_text(table, other, columns[i]);
        if (strcmp(a ? a : "", b ? b : "") != 0 ||
            islessgreater(phylonn_table_real(table, one, columns[i]),
                          phylonn_table_real(table, other, columns[i])))
            return false;
    }
    return true;
}

/* Give every key of a run of equal ones the same row and rival. */
static void mark_rivals(keyed_table *keyed, int form, const int64_t *columns, int64_t count)
{
    row_key *keys = keyed->keys[form];
    for (int64_t first = 0, end; first < keyed->count; first = end) {
        for (end = first + 1; end < keyed->count && !comparers[form](&keys[first], &keys[end]);
             end++)
            if (!rows_agree(keyed->table, keys[first].row, keys[end].row, columns, count))
                keys[first].rival = keys[end].row;
        for (int64_t i = first + 1; i < end; i++) keys[i] = keys[first];
    }
}

static phylonn_status list_keys(phylonn_context *ctx, keyed_table *keyed, int64_t file_column,
                                int64_t tree_column)
{
    for (int64_t row = 0; row < phylonn_table_rows(keyed->table); row++) {
        const char *file = keyed->by_file ? phylonn_table_text(keyed->table, row, file_column) : "";
        int64_t tree = keyed->by_file ? 0 : row + 1;
        if (tree_column >= 0 &&
            table_count(ctx, keyed->table, row, tree_column, &tree) != PHYLONN_OK) {
            /* The last row may be a total. */
            const char *cell = phylonn_table_text(keyed->table, row, tree_column);
            if (row > 0 && row + 1 == phylonn_table_rows(keyed->table) && cell &&
                !strpbrk(cell, "0123456789"))
                continue;
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s; `tree` is a tree's position in its file",
                            ctx->message);
        }
        if (!file || (!keyed->by_file && tree == 0)) continue;
        for (int form = 0; form < NAME_FORMS; form++) {
            keyed->keys[form][keyed->count] = make_key(file, tree, form);
            keyed->keys[form][keyed->count].row = row;
        }
        keyed->count++;
    }
    return PHYLONN_OK;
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
    keyed->by_tree = tree_column >= 0 || !keyed->by_file;
    keyed->by_order = !keyed->by_file && tree_column < 0;
    if (keyed->by_order && !rows_are_trees)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: no `file` or `tree` column says which tree each row is for",
                        table_origin(table));
    for (int form = 0; form < NAME_FORMS; form++) {
        keyed->keys[form] = mem_alloc(ctx, phylonn_table_rows(table), sizeof(row_key));
        if (!keyed->keys[form]) return PHYLONN_ERR_MEMORY;
    }
    RETURN_IF_FAILED(list_keys(ctx, keyed, file_column, tree_column));
    for (int form = 0; form < NAME_FORMS; form++) {
        qsort(keyed->keys[form], (size_t)keyed->count, sizeof(row_key), comparers[form]);
        mark_rivals(keyed, form, value_columns, value_count);
    }
    return PHYLONN_OK;
}

phylonn_status keyed_table_covers(phylonn_context *ctx, const keyed_table *keyed, int64_t files)
{
    if (!keyed->table || keyed->by_file || files < 2) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: with several tree files it needs a `file` column",
                    table_origin(keyed->table));
}

phylonn_status keyed_table_finish(phylonn_context *ctx, const keyed_table *keyed, int64_t trees)
{
    if (!keyed->by_order || trees == phylonn_table_rows(keyed->table)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "%s: %lld rows for %lld trees; add a `tree` column to say which is which",
                    table_origin(keyed->table), (long long)phylonn_table_rows(keyed->table),
                    (long long)trees);
}

void keyed_table_release(keyed_table *keyed)
{
    for (int form = 0; form < NAME_FORMS; form++) mem_free(keyed->keys[form]);
}

static const row_key *search(const keyed_table *keyed, const char *file, int64_t tree, int form)
{
    row_key wanted = make_key(file, tree, form);
    const row_key *key =
        bsearch(&wanted, keyed->keys[form], (size_t)keyed->count, sizeof wanted, comparers[form]);
    /* Two folders may each hold a tree.nwk. */
    return key && form == NAME_ALONE && wanted.has_folder && key->has_folder ? NULL : key;
}

phylonn_status keyed_table_find(phylonn_context *ctx, const keyed_table *keyed, const char *file,
                                int64_t tree, int64_t *row)
{
    const char *name = keyed->by_file && file ? file : "";
    const row_key *key = NULL;
    const struct {
        const char *name;
        int form;
    } tries[] = {{name, NAME_EXACT},
                 {name, NAME_WITH_FOLDER},
                 {base_name(name), NAME_EXACT},
                 {name, NAME_ALONE}};
    for (int64_t i = 0; i < COUNT_OF(tries) && !key; i++) {
        key = search(keyed, tries[i].name, tree, tries[i].form);
        if (!key) key = search(keyed, tries[i].name, 0, tries[i].form);
    }
    if (!key && keyed->by_file && !file)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s is keyed by `file`, but this tree is from none; key it by `tree` alone",
                        table_origin(keyed->table));
    if (!key && keyed->by_file && !keyed->by_tree)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row whose file is '%s'; add one",
                        table_origin(keyed->table), from_last_folder(name));
    if (!key)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s has no row for tree %lld%s%s; add one",
                        table_origin(keyed->table), (long long)tree, *name ? " of " : "",
                        base_name(name));
    *row = key->row;
    if (key->rival < 0) return PHYLONN_OK;
    ctx_set_message(ctx, "an earlier row for the same tree has other values; keep one");
    return table_blame_row(ctx, keyed->table, MAX(key->row, key->rival));
}
