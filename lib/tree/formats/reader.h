/* The reader in two halves: taking items in order, and turning each into a tree on any thread. */
#ifndef PHYLONN_TREE_FORMATS_READER_H
#define PHYLONN_TREE_FORMATS_READER_H

#include "tree/formats/selection.h"
#include "tree/formats/token.h"
#include "tree/formats/translation.h"

typedef struct reader_item {
    const char *file;         /* belongs to the reader or the tree; may be NULL */
    int64_t position;         /* from 1; 0 for a fault of the file itself */
    const phylonn_tree *tree; /* if it came ready-made; otherwise see `text` */
    int64_t text;             /* offset of its Newick, or of the message if `status` is a failure */
    int64_t name;             /* offset of the tree's name, which follows that text; 0 for none */
    phylonn_status status;
    text_place place;
    double clock_rate;
    translation *names;
    const pruning *cuts;
    phylonn_tree *owned; /* `tree`, if it was made for this item */
} reader_item;

void reader_item_release(reader_item *item);

/* Take the next item and append its text to `texts`, or set `*ended`. Bad input is an item. */
phylonn_status reader_take(phylonn_context *ctx, phylonn_reader *reader, text_buffer *texts,
                           reader_item *item, bool *ended);

/* The name of the item's tree, or NULL. It is known even if the tree cannot be parsed. */
const char *reader_item_name(const reader_item *item, const text_buffer *texts);

/* The item's tree: its own, or `scratch` filled from its text. */
phylonn_status reader_item_tree(phylonn_context *ctx, const reader_item *item,
                                const text_buffer *texts, phylonn_tree *scratch,
                                const phylonn_tree **out);

/* If extinct tips are dropped, let the analysis's tolerance say which they are. Call it before the
 * first item is taken. */
void reader_set_tolerance(phylonn_reader *reader, double tolerance);

/* For a result without a `note`: remark on how a tree differs from its file. Only the reader's
 * first such tree gets a remark. Call it on the calling thread. */
phylonn_status reader_remark_on(phylonn_context *ctx, phylonn_reader *reader,
                                const phylonn_tree *tree, const reader_item *item);

/* phylonn_reader_next(), within the caller's stage of progress. */
phylonn_status reader_next_tree(phylonn_context *ctx, phylonn_reader *reader, phylonn_tree **out);

/* A new reader of all the same trees, with none passed over or cut. NULL if any is in a pipe. */
phylonn_status reader_open_again(phylonn_context *ctx, const phylonn_reader *reader,
                                 phylonn_reader **out);

/* Progress, in bytes or trees. The total is 0 for a pipe. */
int64_t reader_done(const phylonn_reader *reader);
int64_t reader_total(const phylonn_reader *reader);

/* A bound on the items, for sizing a team. */
int64_t reader_most_items(const phylonn_reader *reader);

/* The tips of all its trees: guessed from the size of files, and 0 for a pipe. */
int64_t reader_likely_tips(const phylonn_reader *reader);

/* Of the last that was read to its end, with those passed over. Trees from memory are one file. */
int64_t reader_trees_in_last_file(const phylonn_reader *reader);

const tree_selection *reader_selection(const phylonn_reader *reader);

/* How many it has given, with those of earlier shards. */
int64_t reader_items_taken(const phylonn_reader *reader);

int64_t reader_file_count(const phylonn_reader *reader);

#endif
