/* Reads trees in two steps. reader_take() finds the next tree's text, in order and on one thread,
 * and reader_item_tree() parses it on any thread. */
#ifndef PHYLONN_TREE_FORMATS_READER_H
#define PHYLONN_TREE_FORMATS_READER_H

#include "run/shard.h"
#include "tree/formats/splitter.h"
#include "tree/prune.h"

/* The checked form of phylonn_select_options. A zeroed struct takes every tree whole. */
typedef struct tree_selection {
    bool has_burnin;
    double burnin; /* a count, or below 1 a share */
    int64_t thin;
    pruning cuts;
    shard part;
    char *column; /* of a trace, or NULL */
} tree_selection;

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

/* Lets go of what the item holds. It is safe to call twice. */
void reader_item_release(reader_item *item);

/* A source of trees. Other folders may read its fields, but only this one changes them. */
struct phylonn_reader {
    /* The source is one of these three, or else the splitter's text. */
    const phylonn_tree *const *trees;
    phylonn_tree_callback callback;
    char **paths;
    const char *const *file_names; /* the caller's, one for each path; or NULL */
    void *user;                    /* for the callback */
    int64_t count, next;           /* of those trees or paths */
    tree_splitter splitter;
    bool is_open;     /* the splitter has a file or text */
    int64_t position; /* trees taken from the open file */
    int64_t bytes_done;
    int64_t total; /* what reader_done() will reach; 0 for a pipe */
    /* The trees in the last file that was read to its end, including those passed over. Trees from
     * memory count as one file. */
    int64_t trees_in_last_file;
    tree_selection selection;
    int64_t burnt; /* trees to pass over in the open file */
    bool has_pipe, has_remarked;
    int64_t taken;     /* items, including those of earlier shards */
    int64_t shard_end; /* the count of items at which to stop, or 0 */
    /* What reader_advance() took last, and room for its text and its tree. */
    reader_item item;
    text_buffer texts;
    phylonn_tree scratch;
};

/* Returns whether the reader's trees come as handles, which need no parsing. */
static inline bool is_ready_made(const phylonn_reader *reader)
{
    return reader->trees || reader->callback;
}

/* Takes the next item and appends its text to `texts`, or sets `*ended`. Bad input is not a failure
 * here: it makes an item whose `status` says so. */
phylonn_status reader_take(phylonn_context *ctx, phylonn_reader *reader, text_buffer *texts,
                           reader_item *item, bool *ended);

/* Takes the next item into the reader's own `item` and `texts`, or sets `*ended`. It suits a caller
 * that needs only one item at a time. */
phylonn_status reader_advance(phylonn_context *ctx, phylonn_reader *reader, bool *ended);

/* Advances, and sets `*out` to the item's tree, or to NULL after the last. The tree is valid until
 * the reader is next used. */
phylonn_status reader_lend_tree(phylonn_context *ctx, phylonn_reader *reader,
                                const phylonn_tree **out);

/* Returns the name of the item's tree, or NULL. It is known even if the tree cannot be parsed. */
const char *reader_item_name(const reader_item *item, const text_buffer *texts);

/* Sets `*out` to the item's tree, pruned as the reader's selection asks. That is either the item's
 * own tree, or `scratch` after it has been filled. */
phylonn_status reader_item_tree(phylonn_context *ctx, const reader_item *item,
                                const text_buffer *texts, phylonn_tree *scratch,
                                const phylonn_tree **out);

/* Sets `burnt` for the input that has just been opened. If the burn-in is a share, the input is
 * read through once to count its trees. */
phylonn_status reader_find_burnin(phylonn_context *ctx, phylonn_reader *reader);

/* Fails with PHYLONN_ERR_FORMAT if the burn-in takes all of an input's `trees`. */
phylonn_status reader_require_rest(phylonn_context *ctx, const phylonn_reader *reader,
                                   int64_t trees);

/* Frees what the selection holds, so that the reader takes every tree whole again. */
void reader_drop_selection(phylonn_reader *reader);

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

/* Returns how much has been read, in bytes or in trees. */
int64_t reader_done(const phylonn_reader *reader);

/* Returns an upper bound on the number of items, for choosing a number of threads. */
int64_t reader_most_items(const phylonn_reader *reader);

/* Returns the number of tips in all its trees. For files it is guessed from their size, and for a
 * pipe it is 0. */
int64_t reader_likely_tips(const phylonn_reader *reader);

#endif
