/** A stream of trees, and the check of whether they can be analysed. */
#ifndef PHYLONN_READER_H
#define PHYLONN_READER_H

#include "table.h"

PHYLONN_BEGIN_DECLARATIONS

/** Read Newick, NEXUS or RevBayes files one after another, gzipped or not; "-" is standard input.
 * Each is opened when its turn comes, and memory does not grow with the number of trees. The
 * lengths of a MrBayes clock tree are divided by its `clockrate`, which turns them into times. */
PHYLONN_API phylonn_status phylonn_reader_open(phylonn_context *ctx, const char *const *paths,
                                               int64_t count, phylonn_reader **out);

/** Give the trees of each of the reader's `count` files a name, in place of their own. NULL or ""
 * leaves a file's trees as they are. The array and the names must outlive the reader. */
PHYLONN_API phylonn_status phylonn_reader_name_files(phylonn_context *ctx, phylonn_reader *reader,
                                                     const char *const *names, int64_t count);

/** Read the same formats from memory. The bytes are copied. */
PHYLONN_API phylonn_status phylonn_reader_open_text(phylonn_context *ctx, const char *text,
                                                    size_t length, phylonn_reader **out);

/** Stream trees that the caller holds. The array and the trees must outlive the reader. */
PHYLONN_API phylonn_status phylonn_reader_open_trees(phylonn_context *ctx,
                                                     const phylonn_tree *const *trees,
                                                     int64_t count, phylonn_reader **out);

/** Make tree `index`, from 0, which the library then frees. A failure ends the call that asked. */
typedef phylonn_status (*phylonn_tree_callback)(phylonn_context *ctx, void *user, int64_t index,
                                                phylonn_tree **out);

/** Stream `count` trees that the caller makes on demand, while other threads analyse earlier ones.
 */
PHYLONN_API phylonn_status phylonn_reader_open_callback(phylonn_context *ctx,
                                                        phylonn_tree_callback callback, void *user,
                                                        int64_t count, phylonn_reader **out);

typedef struct phylonn_select_options {
    uint64_t size;
    /** Trees to pass over at the start of each file: a count, or below 1 a share, which needs an
     * input that can be read twice. -1, the default, is none; but a tenth where they are
     * pooled. */
    double burnin;
    int64_t thin; /**< After those, keep one tree in this many. 1. */
    /** Tips to remove, such as outgroups, parted by commas or line breaks. A name may be in single
     * quotes, and an underscore equals a space. */
    const char *drop;
    const char *clade; /**< Keep only what descends from the common ancestor of these tips. */
    /** "I/N" for only the Ith of N equal runs of those trees, from 1. They must be in files, which
     * are read through first, and may not be pooled. */
    const char *shard;
    /** The column to read in a trace, by its name or its number from 1. A trace with several
     * trees in a row is refused without it. Other files ignore it. */
    const char *tree_column;
    /** 1 to remove the tips that end before the present, where the last tip ends, by more than
     * the analysis's tolerance. The `note` of each result names them. */
    int64_t drop_extinct;
} phylonn_select_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_select_options_init(phylonn_select_options *options, size_t size);

/** Choose which trees a new reader gives, and which part of each. Trees keep their positions, and
 * one that lacks a named tip is refused. Trees from memory count as one file. */
PHYLONN_API phylonn_status phylonn_reader_select(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_select_options *options);

/** The next tree, which the caller frees, or NULL at the end. After PHYLONN_ERR_FORMAT, _IO or
 * _LIMIT, a further call goes on with whatever can still be read. */
PHYLONN_API phylonn_status phylonn_reader_next(phylonn_context *ctx, phylonn_reader *reader,
                                               phylonn_tree **out);

/** Close a reader. The trees that it gave stay valid. */
PHYLONN_API void phylonn_reader_free(phylonn_reader *reader);

typedef struct phylonn_check_options {
    uint64_t size;
    /** Tips that miss the present by at most this share of the crown age are aligned. 1e-3. */
    double tolerance;
} phylonn_check_options;

/** Write the defaults; pass `sizeof *options`. */
PHYLONN_API void phylonn_check_options_init(phylonn_check_options *options, size_t size);

/** A row for each tree: `file`, `tree`, `tips`, `crown_age`, `total_length`, `status` ("ok",
 * "repaired" or "unusable") and `note`. An unusable tree is a row, not an error. */
PHYLONN_API phylonn_status phylonn_check(phylonn_context *ctx, const phylonn_tree *const *trees,
                                         int64_t count, const phylonn_check_options *options,
                                         phylonn_table **out);

/** The same rows, streamed. A syntax error or an unreadable file is a row too. */
PHYLONN_API phylonn_status phylonn_check_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                const phylonn_check_options *options,
                                                phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
