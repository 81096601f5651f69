/* The rows of a user's table, sorted by the file, position and name of each row's tree. */
#ifndef PHYLONN_DIVERSIFICATION_ROW_INDEX_H
#define PHYLONN_DIVERSIFICATION_ROW_INDEX_H

#include "table/cell.h"

/* All that tells one tree from another. */
typedef struct tree_identity {
    const char *file; /* may be NULL */
    int64_t position; /* in a row's key, 0 stands for every tree of the file */
    const char *name; /* may be NULL; an underscore in it equals a space */
} tree_identity;

typedef struct row_key {
    const char *file; /* not NUL-ended */
    size_t length;
    bool has_folder;
    int64_t position;
    const char *name;
    int64_t row;
    int64_t rival; /* a row with the same key and other values, or -1 */
} row_key;

/* A path is tried as written; then from its last folder on, and then without any, in both cases
 * ignoring ".gz" and the letter case of path and name. */
enum { PATH_EXACT, PATH_WITH_FOLDER, PATH_ALONE, PATH_FORMS };

/* Start from {0}, add the rows, and then sort it. */
typedef struct row_index {
    row_key *keys[PATH_FORMS];
    int64_t count;
} row_index;

/* The key's text must outlive the index. */
phylonn_status row_index_add(phylonn_context *ctx, row_index *index, tree_identity key,
                             int64_t row);

/* Rows with one key are rivals if they differ in any of the `columns`. */
void row_index_sort(row_index *index, const phylonn_table *table, const int64_t *columns,
                    int64_t column_count);

/* NULL if no row has this key. */
const row_key *row_index_find(const row_index *index, tree_identity tree);

void row_index_release(row_index *index);

const char *path_base_name(const char *path);

/* The path from its last folder on; or its base name, if it names no folder. */
const char *path_from_last_folder(const char *path);

#endif
