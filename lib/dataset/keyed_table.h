/* Finding a tree's row in a user's table, by the tree's file, its position or its name. */
#ifndef PHYLONN_DATASET_KEYED_TABLE_H
#define PHYLONN_DATASET_KEYED_TABLE_H

#include "dataset/row_index.h"

typedef struct keyed_table {
    const phylonn_table *table;
    bool by_file, by_tree; /* it has a column of that name */
    /* Without those columns. Both are set until the trees show whether the names are theirs. */
    bool by_name, by_order;
    bool has_foreign_names; /* the trees have names, and the table has only others */
    int64_t name_column;    /* `name`, or else R's row names; or -1 */
    row_index places;       /* by file and position, or by order */
    row_index names;        /* by name, within any file */
    row_index named_files;  /* by name, read as a path */
} keyed_table;

/* Rows with one key must agree in the `value_columns`. If no column says which tree a row is for,
 * row i is for tree i if `rows_are_trees`, and otherwise that is an error. Release it whatever
 * happens. */
phylonn_status keyed_table_open(phylonn_context *ctx, const phylonn_table *table,
                                const int64_t *value_columns, int64_t value_count,
                                bool rows_are_trees, keyed_table *keyed);
void keyed_table_release(keyed_table *keyed);

/* Call this before any tree is read. It fails if the keys cannot tell the reader's trees apart, or
 * if names are the keys and they do not pair off with the trees. To check that, it reads the trees
 * once more, unless they are in a pipe. */
phylonn_status keyed_table_bind(phylonn_context *ctx, keyed_table *keyed,
                                const phylonn_reader *reader);

/* Rows without keys must be as many as the `trees` that were read. */
phylonn_status keyed_table_finish(phylonn_context *ctx, const keyed_table *keyed, int64_t trees);

/* PHYLONN_ERR_FORMAT if the tree has no row, or two that disagree. */
phylonn_status keyed_table_find(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                                int64_t *row);

#endif
