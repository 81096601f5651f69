/** Somewhere to write: a file that appears whole or not at all, or the caller's callback. */
#ifndef PHYLONN_OUTPUT_H
#define PHYLONN_OUTPUT_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

typedef enum phylonn_format { PHYLONN_CSV = 1, PHYLONN_TSV = 2, PHYLONN_JSON = 3 } phylonn_format;

/** What a file holds. Tables, pages, distances and weights all count as "other". */
typedef enum phylonn_contents {
    PHYLONN_CONTENTS_OTHER = 0,
    PHYLONN_CONTENTS_TREES = 1,
    PHYLONN_CONTENTS_SEQUENCES = 2,
    PHYLONN_CONTENTS_DATASET = 3,
    PHYLONN_CONTENTS_ARCHIVE = 4 /**< A file of bzip2, xz, zstd or zip, which may hold anything. */
} phylonn_contents;

/** Takes all of `bytes` and returns 0, or returns an errno value. */
typedef int (*phylonn_write_callback)(void *user, const void *bytes, size_t count);

/** Writes to a temporary file that replaces `path` at phylonn_output_commit(). A name ending in
 * ".gz" is compressed. A device or a pipe is written directly.
 *
 * Two kinds of file are never replaced: one that the context reads while the output is open, and
 * one that holds trees, sequences or a dataset, unless the output holds the same. A write or the
 * commit then fails with PHYLONN_ERR_ARGUMENT. */
PHYLONN_API phylonn_status phylonn_output_open(phylonn_context *ctx, const char *path,
                                               phylonn_output **out);

/** Fails now, and not after the work, if `path` holds trees, sequences or a dataset that these
 * `contents` may not replace. */
PHYLONN_API phylonn_status phylonn_output_check(phylonn_context *ctx, const char *path,
                                                phylonn_contents contents);

/** Sends the bytes to `callback` as they come. */
PHYLONN_API phylonn_status phylonn_output_open_callback(phylonn_context *ctx,
                                                        phylonn_write_callback callback, void *user,
                                                        phylonn_output **out);

/** Writes bytes as they are. */
PHYLONN_API phylonn_status phylonn_output_write(phylonn_context *ctx, phylonn_output *output,
                                                const void *bytes, size_t count);

/** Writes a table's rows, after a header on the first call. Later calls add rows, and must bring
 * the same columns and format. Numbers keep 12 significant digits. */
PHYLONN_API phylonn_status phylonn_output_write_table(phylonn_context *ctx, phylonn_output *output,
                                                      const phylonn_table *table,
                                                      phylonn_format format);

/** Finishes the output and puts the file in place. Nothing can be written afterwards. */
PHYLONN_API phylonn_status phylonn_output_commit(phylonn_context *ctx, phylonn_output *output);

/** Frees an output. Without a commit, the temporary file is removed and `path` stays as it was. */
PHYLONN_API void phylonn_output_free(phylonn_output *output);

PHYLONN_END_DECLARATIONS
#endif
