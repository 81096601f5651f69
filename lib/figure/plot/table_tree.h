/* The tree that a table's rows describe in their columns `node`, `parent` and `age`. */
#ifndef PHYLONN_FIGURE_PLOT_TABLE_TREE_H
#define PHYLONN_FIGURE_PLOT_TABLE_TREE_H

#include "figure/plot/sheet.h"
#include "figure/tree_drawing.h"

/* Coloured branches are this many times as wide as black ones, so that their colours show. */
#define COLOURED_WEIGHT 2.2

#define REPEATED_NODE "this node has an earlier row too. Keep the rows of one run for each tree"

/* A row of the table, and the node that it is about. */
typedef struct node_row {
    int64_t row;
    int64_t number, parent; /* As the table has them. A missing parent is -1. */
    int64_t node;           /* Its place among the drawn nodes. */
} node_row;

typedef struct table_tree {
    tree_drawing drawn;
    node_row *rows; /* In the order of their nodes. */
    int64_t row_count;
    phrase *tip_names;
    phrase age_label;
} table_tree;

/* Reads a tree from its rows, which may come in any order. They must be those of one clade. Only
 * in a table of states may a node have several rows. Release `out`, which starts as zeros, whatever
 * this returns. */
phylonn_status table_tree_read(const plot_data *data, const plot_tree *tree, table_tree *out);
void table_tree_release(table_tree *read);

/* Finds the drawn node of one of the rows that the tree was read from. */
phylonn_status find_node(const result_table *from, const table_tree *read, int64_t row,
                         int64_t *node);

/* Draws the tree at the foot of the sheet. Its nodes must have their shades. */
void draw_table_tree(sheet *s, table_tree *read, const branch_shade *shades, int count);

/* Says what that drawing leaves out, if anything. */
void draw_tree_omissions(sheet *s, const plot_tree *tree, const table_tree *read);

#endif
