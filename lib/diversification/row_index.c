#include "diversification/row_index.h"

#include "core/memory.h"
#include "tree/prune.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *path_base_name(const char *path)
{
    const char *base = path + strlen(path);
    while (base > path && base[-1] != '/' && base[-1] != '\\') base--;
    return base;
}

const char *path_from_last_folder(const char *path)
{
    const char *base = path_base_name(path), *start = base > path ? base - 1 : base;
    while (start > path && start[-1] != '/' && start[-1] != '\\') start--;
    return start + strspn(start, "./\\") >= base ? base : start;
}

static row_key make_key(tree_identity tree, int form)
{
    const char *file = tree.file ? tree.file : "";
    const char *paths[PATH_FORMS] = {file, path_from_last_folder(file), path_base_name(file)};
    size_t length = strlen(paths[form]) - (form != PATH_EXACT && ends_with(file, ".gz") ? 3 : 0);
    return (row_key){.file = paths[form],
                     .length = length,
                     .has_folder = paths[PATH_WITH_FOLDER] != paths[PATH_ALONE],
                     .is_loose = form != PATH_EXACT,
                     .position = tree.position,
                     .name = tree.name ? tree.name : "",
                     .rival = -1};
}

static int loose_letter(char c)
{
    return c == '\\' ? '/' : lower_case(c);
}

/* Orders two keys of the same form. */
static int compare_keys(const void *first, const void *second)
{
    const row_key *a = first, *b = second;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    int name_order = a->is_loose
                         ? compare_names_in_any_case(a->name, b->name)
                         : compare_tip_names((const void *)&a->name, (const void *)&b->name);
    if (name_order) return name_order;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    if (!a->is_loose) return memcmp(a->file, b->file, a->length);
    for (size_t i = 0; i < a->length; i++)
        if (loose_letter(a->file[i]) != loose_letter(b->file[i]))
            return loose_letter(a->file[i]) - loose_letter(b->file[i]);
    return 0;
}

phylonn_status row_index_add(phylonn_context *ctx, row_index *index, tree_identity key, int64_t row)
{
    for (int form = 0; form < PATH_FORMS; form++) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, index->keys[form], index->count + 1));
        index->keys[form][index->count] = make_key(key, form);
        index->keys[form][index->count].row = row;
    }
    index->count++;
    return PHYLONN_OK;
}

static bool rows_agree(const phylonn_table *table, int64_t row, int64_t other,
                       const int64_t *columns, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        const char *a = phylonn_table_text(table, row, columns[i]);
        const char *b = phylonn_table_text(table, other, columns[i]);
        if (strcmp(a ? a : "", b ? b : "") != 0 ||
            islessgreater(phylonn_table_real(table, row, columns[i]),
                          phylonn_table_real(table, other, columns[i])))
            return false;
    }
    return true;
}

void row_index_sort(row_index *index, const phylonn_table *table, const int64_t *columns,
                    int64_t column_count)
{
    for (int form = 0; form < PATH_FORMS && index->count; form++) {
        row_key *keys = index->keys[form];
        qsort(keys, (size_t)index->count, sizeof *keys, compare_keys);
        /* Give every key of a run of equal ones the same row and rival. */
        for (int64_t first = 0, end; first < index->count; first = end) {
            end = first + 1;
            while (end < index->count && compare_keys(&keys[first], &keys[end]) == 0) end++;
            for (int64_t i = first + 1; i < end; i++)
                if (!rows_agree(table, keys[first].row, keys[i].row, columns, column_count))
                    keys[first].rival = keys[i].row;
            for (int64_t i = first + 1; i < end; i++) keys[i] = keys[first];
        }
    }
}

static const row_key *search(const row_index *index, tree_identity tree, int form)
{
    row_key wanted = make_key(tree, form);
    const row_key *key =
        bsearch(&wanted, index->keys[form], (size_t)index->count, sizeof wanted, compare_keys);
    /* Two folders may each hold a tree.nwk. */
    return key && form == PATH_ALONE && wanted.has_folder && key->has_folder ? NULL : key;
}

const row_key *row_index_find(const row_index *index, tree_identity tree)
{
    const char *file = tree.file ? tree.file : "";
    const struct {
        const char *file;
        int form;
    } tries[] = {{file, PATH_EXACT},
                 {file, PATH_WITH_FOLDER},
                 {path_base_name(file), PATH_EXACT},
                 {file, PATH_ALONE}};
    const row_key *key = NULL;
    for (int64_t i = 0; i < COUNT_OF(tries) && index->count && !key; i++) {
        tree_identity wanted = {tries[i].file, tree.position, tree.name};
        key = search(index, wanted, tries[i].form);
        wanted.position = 0; /* A row without a position is for every tree of its file. */
        if (!key && tree.position) key = search(index, wanted, tries[i].form);
    }
    return key;
}

void row_index_release(row_index *index)
{
    for (int form = 0; form < PATH_FORMS; form++) mem_free(index->keys[form]);
}
