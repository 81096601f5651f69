/* Finds a tree's row in a user's table, by the tree's file, its position or its name. */
#ifndef PHYLONN_DIVERSIFICATION_KEYED_TABLE_H
#define PHYLONN_DIVERSIFICATION_KEYED_TABLE_H

#include "diversification/row_index.h"

/* What a first reading of the trees' names has shown about a row. Rows with the same key share the
 * entry of the row that the index returns for that key. */
typedef struct row_use {
    bool is_matched;       /* A tree or a file has the row's name. */
    bool is_matched_fully; /* A tree has that name in the same letter case. */
    /* The next two fields describe all the rows that are for one file. */
    bool names_trees; /* Some of those rows have the names of the file's trees. */
    int64_t stray;    /* The first of them whose name no tree has, counted from 1; or 0. */
} row_use;

/* A table, with the indexes that find its rows. */
typedef struct keyed_table {
    const phylonn_table *table;
    bool by_file, by_tree; /* The table has a column `file`, or a column `tree`. */
    /* Without those columns, rows are matched by name or by order. Both can be set, until the trees
     * show whether the table's names are theirs. */
    bool by_name, by_order;
    bool has_foreign_names; /* The trees have names, but the table has none of them. */
    int64_t file_column;    /* The column `file`, or -1. */
    int64_t name_column;    /* The column `name`, or else that of R's row names, or -1. */
    row_index places;       /* The rows by file and position, or by their order. */
    row_index names;        /* The rows by name, within their file if they give one. */
    row_index named_files;  /* The rows by name, where the name is read as a path. */
    row_index files;        /* The rows by file alone. */
    row_use *uses;          /* One for each row; NULL until the trees' names have been read. */
} keyed_table;

/* Indexes a table's rows. Rows with the same key must agree in the `value_columns`. If no column
 * says which tree a row is for, then row i is for tree i if `rows_are_trees`, and otherwise this
 * fails. Release the result even if it does. */
phylonn_status keyed_table_open(phylonn_context *ctx, const phylonn_table *table,
                                const int64_t *value_columns, int64_t value_count,
                                bool rows_are_trees, keyed_table *keyed);
void keyed_table_release(keyed_table *keyed);

/* Checks the table against a reader, before any tree is read. Fails if the keys cannot tell the
 * trees apart, or if the keys are names that do not pair off with the trees. If the table has
 * names, this reads the trees an extra time, unless they come from a pipe. */
phylonn_status keyed_table_bind(phylonn_context *ctx, keyed_table *keyed,
                                const phylonn_reader *reader);

/* Checks, after the last tree, that a table without keys had one row for each of the `trees`. */
phylonn_status keyed_table_finish(phylonn_context *ctx, const keyed_table *keyed, int64_t trees);

/* Finds a tree's row. Fails with PHYLONN_ERR_FORMAT if it has none, or has two that disagree. */
phylonn_status keyed_table_find(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                                int64_t *row);

#endif
