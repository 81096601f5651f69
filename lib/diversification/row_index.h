/* The rows of a user's table, sorted by the file, position and name of each row's tree. */
#ifndef PHYLONN_DIVERSIFICATION_ROW_INDEX_H
#define PHYLONN_DIVERSIFICATION_ROW_INDEX_H

#include "table/cell.h"

/* All that tells one tree from another. */
typedef struct tree_identity {
    const char *file; /* The path of its file, or NULL. */
    int64_t position; /* Its place in the file, from 1. In a row's key, 0 means every tree. */
    const char *name; /* Its name, or NULL. An underscore in it equals a space. */
} tree_identity;

/* One row's key, in a form that can be sorted. */
typedef struct row_key {
    const char *file;
    size_t length; /* The length of `file`, which need not end with a NUL there. */
    bool has_folder;
    bool is_loose; /* Letter case does not count, and a backslash equals a slash. */
    int64_t position;
    const char *name;
    int64_t row;
    int64_t rival; /* Another row that has the same key but other values, or -1. */
} row_key;

/* The forms in which a path is matched: as written, from its last folder on, and without any
 * folder. The last two ignore a final ".gz", and the letter case of both path and name. */
enum { PATH_EXACT, PATH_WITH_FOLDER, PATH_ALONE, PATH_FORMS };

/* The keys, sorted in each of those forms. Set it to all 0, add the rows, and then sort it. */
typedef struct row_index {
    row_key *keys[PATH_FORMS];
    int64_t count;
} row_index;

/* Adds a row. The key's text must outlive the index. */
phylonn_status row_index_add(phylonn_context *ctx, row_index *index, tree_identity key,
                             int64_t row);

/* Sorts the index. Rows with the same key become rivals if they differ in any of the `columns`. */
void row_index_sort(row_index *index, const phylonn_table *table, const int64_t *columns,
                    int64_t column_count);

/* Returns the key of a tree's row, or NULL if it has none. */
const row_key *row_index_find(const row_index *index, tree_identity tree);

void row_index_release(row_index *index);

/* Returns the part of a path after its last slash or backslash. */
const char *path_base_name(const char *path);

/* Returns a path from its last folder on, or its base name if it names no folder. */
const char *path_from_last_folder(const char *path);

#endif
