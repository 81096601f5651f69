/* Finds the trees in one file without parsing them, so that other threads can. */
#ifndef PHYLONN_TREE_FORMATS_SPLITTER_H
#define PHYLONN_TREE_FORMATS_SPLITTER_H

#include "core/input.h"
#include "tree/formats/token.h"
#include "tree/formats/trace.h"
#include "tree/formats/translation.h"

typedef enum nexus_block { NO_BLOCK, TREES_BLOCK, OTHER_BLOCK } nexus_block;

/* A file or text that is being searched for trees. One of the two functions below opens it. */
typedef struct tree_splitter {
    const char *file; /* for messages; NULL for text */
    input_file input;
    text_buffer window;
    int64_t start;    /* of the unread part of the window */
    text_place place; /* of `start` */
    bool ended;       /* nothing more will enter the window */
    nexus_block block;
    translation *taxa, *names;
    text_buffer name; /* of the last tree */
    tree_trace trace;
    int64_t line_seen; /* the last line that `trace` was shown */
} tree_splitter;

/* The text of one tree, and what its file says about it. */
typedef struct tree_statement {
    const char *text; /* NULL after the last tree; valid until the next call */
    int64_t length;
    text_place place;
    translation *names;
    const char *name;  /* of the tree, or NULL; valid until the next call */
    double clock_rate; /* from clock_rate_find() */
} tree_statement;

/* These two open a splitter on a file, or on a copy of a text. Close it whatever they return. */
phylonn_status splitter_open(phylonn_context *ctx, tree_splitter *splitter, const char *path);
phylonn_status splitter_open_text(phylonn_context *ctx, tree_splitter *splitter, const char *text,
                                  int64_t length);
void splitter_close(tree_splitter *splitter);

/* Finds the next tree. `column` names the column to read in a trace, or is NULL. */
phylonn_status splitter_next(phylonn_context *ctx, tree_splitter *splitter, const char *column,
                             tree_statement *out);

/* Returns whether a failure is the input's fault, so that other trees can still be analysed. */
static inline bool is_input_fault(phylonn_status status)
{
    return status == PHYLONN_ERR_FORMAT || status == PHYLONN_ERR_IO || status == PHYLONN_ERR_LIMIT;
}

#endif
