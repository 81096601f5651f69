/* A block for each tree, with its remarks as numbered notes. */
#ifndef PHYLONN_CLI_BLOCKS_H
#define PHYLONN_CLI_BLOCKS_H

#include "readable.h"

enum { MAX_REMARKS = 24 };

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

typedef struct block_style {
    const char *preface;
    void (*show_body)(FILE *out, view *state, tree_block *block);
    bool cites_in_heading; /* all remarks but the reasons for statuses */
} block_style;

void show_blocks(FILE *out, view *state, const phylonn_table *rows, const block_style *style);

/* "" and NaN for a cell that is missing, or a column that is. */
const char *text_at(const phylonn_table *rows, int64_t row, const char *column);
double number_at(const phylonn_table *rows, int64_t row, const char *column);

void put_padded(FILE *out, const char *text, int width);

/* Write the numbers of a note's remarks; of those that the block has cited, only if `repeats`. */
void cite_remarks(FILE *out, view *state, tree_block *block, const char *note, bool repeats);

/* After `padding` spaces, the row's status and the number of its reason. */
void cite_status(FILE *out, view *state, tree_block *block, int64_t row, int padding);

/* False if the tree itself is unusable, so that every other row would say the same. */
bool show_refusal(FILE *out, const phylonn_table *rows, int64_t row);

#endif
