/* Finding a tree's row in a user's table, by the tree's file, its position or its name. */
#ifndef PHYLONN_DIVERSIFICATION_KEYED_TABLE_H
#define PHYLONN_DIVERSIFICATION_KEYED_TABLE_H

#include "diversification/row_index.h"

/* What the trees' names show about a row. Rows with one key share what is known of the row that the
 * index gives for it. */
typedef struct row_use {
    bool is_matched;       /* a tree or a file has its name */
    bool is_matched_fully; /* a tree has it in the same letter case */
    /* These two are for all the rows of a file. */
    bool names_trees; /* some of them have the names of its trees */
    int64_t stray;    /* the first of them whose name is no tree's, from 1; or 0 */
} row_use;

typedef struct keyed_table {
    const phylonn_table *table;
    bool by_file, by_tree; /* it has a column of that name */
    /* Without those columns. Both are set until the trees show whether the names are theirs. */
    bool by_name, by_order;
    bool has_foreign_names; /* the trees have names, and the table has only others */
    int64_t file_column;    /* or -1 */
    int64_t name_column;    /* `name`, or else R's row names; or -1 */
    row_index places;       /* by file and position, or by order */
    row_index names;        /* by name, within any file */
    row_index named_files;  /* by name, read as a path */
    row_index files;        /* by file alone */
    row_use *uses;          /* by row; NULL unless the trees' names have been read */
} keyed_table;

/* Rows with one key must agree in the `value_columns`. If no column says which tree a row is for,
 * row i is for tree i if `rows_are_trees`, and otherwise that is an error. Release it whatever
 * happens. */
phylonn_status keyed_table_open(phylonn_context *ctx, const phylonn_table *table,
                                const int64_t *value_columns, int64_t value_count,
                                bool rows_are_trees, keyed_table *keyed);
void keyed_table_release(keyed_table *keyed);

/* Call this before any tree is read. It fails if the keys cannot tell the reader's trees apart, or
 * if names are the keys and they do not pair off with the trees. If the table has names, it reads
 * the trees once more, unless they are in a pipe. */
phylonn_status keyed_table_bind(phylonn_context *ctx, keyed_table *keyed,
                                const phylonn_reader *reader);

/* Rows without keys must be as many as the `trees` that were read. */
phylonn_status keyed_table_finish(phylonn_context *ctx, const keyed_table *keyed, int64_t trees);

/* PHYLONN_ERR_FORMAT if the tree has no row, or two that disagree. */
phylonn_status keyed_table_find(phylonn_context *ctx, const keyed_table *keyed, tree_identity tree,
                                int64_t *row);

#endif
