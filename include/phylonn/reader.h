/** A stream of trees, and the check of whether they can be analysed. */
#ifndef PHYLONN_READER_H
#define PHYLONN_READER_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Reads Newick, NEXUS or RevBayes files one after another, gzipped or not; "-" is standard input.
 * Each is opened when its turn comes, and memory does not grow with the number of trees. The
 * lengths of a MrBayes clock tree are divided by its `clockrate`, which turns them into times. */
PHYLONN_API phylonn_status phylonn_reader_open(phylonn_context *ctx, const char *const *paths,
                                               int64_t count, phylonn_reader **out);

/** Gives the trees of each of the reader's `count` files a name, in place of their own. NULL or ""
 * leaves a file's trees as they are. The array and the names must outlive the reader. */
PHYLONN_API phylonn_status phylonn_reader_name_files(phylonn_context *ctx, phylonn_reader *reader,
                                                     const char *const *names, int64_t count);

/** Reads the same formats from memory. The bytes are copied. */
PHYLONN_API phylonn_status phylonn_reader_open_text(phylonn_context *ctx, const char *text,
                                                    size_t length, phylonn_reader **out);

/** Streams trees that the caller holds. The array and the trees must outlive the reader. */
PHYLONN_API phylonn_status phylonn_reader_open_trees(phylonn_context *ctx,
                                                     const phylonn_tree *const *trees,
                                                     int64_t count, phylonn_reader **out);

/** Makes tree `index`, from 0, which the library then frees. A failure ends the call that asked. */
typedef phylonn_status (*phylonn_tree_callback)(phylonn_context *ctx, void *user, int64_t index,
                                                phylonn_tree **out);

/** Streams `count` trees that the caller makes on demand, while other threads analyse earlier ones.
 */
PHYLONN_API phylonn_status phylonn_reader_open_callback(phylonn_context *ctx,
                                                        phylonn_tree_callback callback, void *user,
                                                        int64_t count, phylonn_reader **out);

/** Chooses which trees a new reader gives, and which part of each. Trees keep their positions, and
 * one that lacks a named tip is refused. Trees from memory count as one file. */
PHYLONN_API phylonn_status phylonn_reader_select(phylonn_context *ctx, phylonn_reader *reader,
                                                 const phylonn_select_options *options);

/** Reads the next tree, which the caller frees, or NULL at the end. After PHYLONN_ERR_FORMAT, _IO
 * or _LIMIT, a further call goes on with whatever can still be read. */
PHYLONN_API phylonn_status phylonn_reader_next(phylonn_context *ctx, phylonn_reader *reader,
                                               phylonn_tree **out);

/** Closes a reader. The trees that it gave stay valid. */
PHYLONN_API void phylonn_reader_free(phylonn_reader *reader);

/** Checks whether each tree can be analysed, in a row for each: `file`, `tree`, `tips`,
 * `crown_age`, `total_length`, `status` ("ok", "repaired" or "unusable") and `note`. An unusable
 * tree is a row, not an error. */
PHYLONN_API phylonn_status phylonn_check(phylonn_context *ctx, const phylonn_tree *const *trees,
                                         int64_t count, const phylonn_check_options *options,
                                         phylonn_table **out);

/** Sends the rows of phylonn_check() to `sink` as they come. A syntax error or an unreadable file
 * is a row too. */
PHYLONN_API phylonn_status phylonn_check_stream(phylonn_context *ctx, phylonn_reader *reader,
                                                const phylonn_check_options *options,
                                                phylonn_table_sink sink, void *user);

PHYLONN_END_DECLARATIONS
#endif
