/* Shows results as a block for each tree, with its remarks as numbered notes. */
#ifndef PHYLONN_CLI_BLOCKS_H
#define PHYLONN_CLI_BLOCKS_H

#include "readable.h"

enum { MAX_REMARKS = 24 };

/* One remark out of a `note`. Its text does not end with a NUL. */
typedef struct remark {
    const char *text;
    size_t length;
    int number;  /* 0 once too many are remembered */
    bool is_new; /* not spelled out yet */
} remark;

/* The rows of one tree, and the remarks that they cite. */
typedef struct tree_block {
    const phylonn_table *rows;
    int64_t first, end;
    remark remarks[MAX_REMARKS];
    int remark_count;
} tree_block;

/* What sets one command's blocks apart. */
typedef struct block_style {
    const char *how_to_read; /* It follows the first tree, unless it is NULL. */
    bool has_rates;
    void (*show_body)(FILE *out, view *state, tree_block *block);
    bool cites_in_heading; /* The heading cites all remarks but the reasons for statuses. */
} block_style;

/* Writes a heading, a body and the new notes for each tree that the rows are about. */
void show_blocks(FILE *out, view *state, const phylonn_table *rows, const block_style *style);

/* Returns whether a row is the first of those about one tree. */
bool starts_tree(const phylonn_table *rows, int64_t row);

/* Returns the number of tips in the tree that a row is about, or NaN. */
double tips_of_tree(const phylonn_table *rows, int64_t row);

/* Writes text, and then spaces up to `width`, of which there is at least one. */
void put_padded(FILE *out, const char *text, int width);

/* Writes the numbers of a note's remarks. Without `repeats`, it leaves out those that the block has
 * already cited. */
void cite_remarks(FILE *out, view *state, tree_block *block, const char *note, bool repeats);

/* Writes the number of the reason for a row's status. */
void cite_reason(FILE *out, view *state, tree_block *block, int64_t row);

/* Writes `padding` spaces, the row's status and the number of its reason. */
void cite_status(FILE *out, view *state, tree_block *block, int64_t row, int padding);

/* Writes why a row has no numbers. Returns false if the tree itself is unusable, so that every
 * other row would say the same. */
bool show_refusal(FILE *out, const phylonn_table *rows, int64_t row);

#endif
