/** A reader gives trees one at a time, from files or from memory. This header also has the check of
 * whether trees can be analysed. */
#ifndef PHYLONN_READER_H
#define PHYLONN_READER_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Opens a reader on Newick, NEXUS or RevBayes files, which may be gzipped. "-" is standard input.
 * Each file is opened when its turn comes, and memory does not grow with the number of trees. The
 * lengths of a MrBayes clock tree are divided by its `clockrate`, which turns them into times. */
PHYLONN_API phylonn_status phylonn_reader_open(phylonn_context *ctx, const char *const *paths,
                                               int64_t count, phylonn_reader **out);

/** Names the trees of a reader after their files, with one name for each of its `count` files. NULL
 * or "" lets a file's trees keep their own names. The array and the names must outlive the
 * reader. */
PHYLONN_API phylonn_status phylonn_reader_name_files(phylonn_context *ctx, phylonn_reader *reader,
                                                     const char *const *names, int64_t count);

/** Opens a reader on text in memory, in the same formats as phylonn_reader_open(). The bytes are
 * copied. */
PHYLONN_API phylonn_status phylonn_reader_open_text(phylonn_context *ctx, const char *text,
                                                    size_t length, phylonn_reader **out);

/** Opens a reader on trees that the caller holds. The array and the trees must outlive the
 * reader. */
PHYLONN_API phylonn_status phylonn_reader_open_trees(phylonn_context *ctx,
                                                     const phylonn_tree *const *trees,
                                                     int64_t count, phylonn_reader **out);

/** Makes the tree at position `index`, from 0, for phylonn_reader_open_callback(). The library
 * frees the tree. A failure ends the call that asked for it. */
typedef phylonn_status (*phylonn_tree_callback)(phylonn_context *ctx, void *user, int64_t index,
                                                phylonn_tree **out);

/** Opens a reader on `count` trees that `callback` makes as they are needed. Other threads can
 * analyse the earlier trees meanwhile. */
PHYLONN_API phylonn_status phylonn_reader_open_callback(phylonn_context *ctx,
                                                        phylonn_tree_callback callback, void *user,
                                                        int64_t count, phylonn_reader **out);

/** Chooses which trees a reader gives, and which part of each. Call it before any tree is read. The
 * trees keep the positions that they have in their files, and a tree that lacks a named tip is
 * refused. Trees from memory count as one file. */
PHYLONN_API phylonn_status phylonn_reader_select(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_select_options *options);

/** Reads the next tree, which the caller frees, or NULL at the end. After PHYLONN_ERR_FORMAT, _IO
 * or _LIMIT, a further call goes on with whatever can still be read. */
PHYLONN_API phylonn_status phylonn_reader_next(phylonn_context *ctx, phylonn_reader *reader,
                                               phylonn_tree **out);

/** Closes a reader. The trees that it gave stay valid. */
PHYLONN_API void phylonn_reader_free(phylonn_reader *reader);

/** Checks whether each tree can be analysed. Each tree gets a row, with the columns `file`, `tree`,
 * `tips`, `crown_age`, `total_length`, `status` ("ok", "repaired" or "unusable") and `note`. An
 * unusable tree gets a row too, and does not make the call fail. */
PHYLONN_API phylonn_status phylonn_check(phylonn_context *ctx, const phylonn_tree *const *trees,
                                         int64_t count, const phylonn_check_options *options,
                                         phylonn_table **out);

/** Sends the rows of phylonn_check() to `sink` as they come. A syntax error or an unreadable file
 * also gets a row. */
PHYLONN_API phylonn_status phylonn_check_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                const phylonn_check_options *options,
                                                phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
