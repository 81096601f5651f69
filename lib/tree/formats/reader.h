/* Reads trees in two steps. reader_take() finds the next tree's text, in order and on one thread,
 * and reader_item_tree() parses it on any thread. */
#ifndef PHYLONN_TREE_FORMATS_READER_H
#define PHYLONN_TREE_FORMATS_READER_H

#include "tree/formats/selection.h"
#include "tree/formats/token.h"
#include "tree/formats/translation.h"

/* One tree of the input, which may not have been parsed yet; or a fault of the input. */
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

/* Takes the next item and appends its text to `texts`, or sets `*ended`. Bad input is not a failure
 * here: it makes an item whose `status` says so. */
phylonn_status reader_take(phylonn_context *ctx, phylonn_reader *reader, text_buffer *texts,
                           reader_item *item, bool *ended);

/* Returns the name of the item's tree, or NULL. It is known even if the tree cannot be parsed. */
const char *reader_item_name(const reader_item *item, const text_buffer *texts);

/* Sets `*out` to the item's tree, pruned as the reader's selection asks. That is either the item's
 * own tree, or `scratch` after it has been filled. */
phylonn_status reader_item_tree(phylonn_context *ctx, const reader_item *item,
                                const text_buffer *texts, phylonn_tree *scratch,
                                const phylonn_tree **out);

/* Sets the tolerance that decides which tips are extinct, if those are dropped. Call it before the
 * first item is taken. */
void reader_set_tolerance(phylonn_reader *reader, double tolerance);

/* Remarks on how a tree differs from its file, for a result that has no `note` column. Only the
 * reader's first such tree gets a remark. Call it on the calling thread. */
phylonn_status reader_remark_on(phylonn_context *ctx, phylonn_reader *reader,
                                const phylonn_tree *tree, const reader_item *item);

/* Does what phylonn_reader_next() does, but within the caller's stage of progress. */
phylonn_status reader_next_tree(phylonn_context *ctx, phylonn_reader *reader, phylonn_tree **out);

/* Opens a new reader of all the same trees, with none passed over or pruned. `*out` is NULL if any
 * are in a pipe, which cannot be read twice. */
phylonn_status reader_open_again(phylonn_context *ctx, const phylonn_reader *reader,
                                 phylonn_reader **out);

/* These return how much has been read and how much there is in all, in bytes or in trees. The total
 * is 0 for a pipe. */
int64_t reader_done(const phylonn_reader *reader);
int64_t reader_total(const phylonn_reader *reader);

/* Returns an upper bound on the number of items, for choosing a number of threads. */
int64_t reader_most_items(const phylonn_reader *reader);

/* Returns the number of tips in all its trees. For files it is guessed from their size, and for a
 * pipe it is 0. */
int64_t reader_likely_tips(const phylonn_reader *reader);

/* Returns the number of trees in the last file that was read to its end, including those passed
 * over. Trees from memory count as one file. */
int64_t reader_trees_in_last_file(const phylonn_reader *reader);

const tree_selection *reader_selection(const phylonn_reader *reader);

/* Returns how many items have been taken, including those of earlier shards. */
int64_t reader_items_taken(const phylonn_reader *reader);

/* Returns the number of its files, which is 0 if it reads text or trees from memory. */
int64_t reader_file_count(const phylonn_reader *reader);

#endif
