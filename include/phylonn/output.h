/** An output is a place to write to. It is either a file, which appears whole or not at all, or a
 * function of the caller's. */
#ifndef PHYLONN_OUTPUT_H
#define PHYLONN_OUTPUT_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

typedef enum phylonn_format { PHYLONN_CSV = 1, PHYLONN_TSV = 2, PHYLONN_JSON = 3 } phylonn_format;

/** Says what kind of data a file holds. Tables, pages, distances and weights all count as
 * "other". */
typedef enum phylonn_contents {
    PHYLONN_CONTENTS_OTHER = 0,
    PHYLONN_CONTENTS_TREES = 1,
    PHYLONN_CONTENTS_SEQUENCES = 2,
    PHYLONN_CONTENTS_DATASET = 3,
    PHYLONN_CONTENTS_ARCHIVE = 4 /**< A file of bzip2, xz, zstd or zip, which may hold anything. */
} phylonn_contents;

/** Receives bytes from an output. It must take all of them and return 0, or else return an errno
 * value. */
typedef int (*phylonn_write_callback)(void *user, const void *bytes, size_t count);

/** Opens an output to a file. The bytes go to a temporary file, which replaces `path` at
 * phylonn_output_commit(). A name that ends in ".gz" gives a compressed file. A device or a pipe is
 * written directly.
 *
 * Two kinds of file are never replaced: one that the context reads while the output is open, and
 * one that holds trees, sequences or a dataset, unless the output holds the same. A write or the
 * commit then fails with PHYLONN_ERR_ARGUMENT. */
PHYLONN_API phylonn_status phylonn_output_open(phylonn_context *ctx, const char *path,
                                               phylonn_output **out);

/** Checks that an output of these `contents` may replace the file at `path`. It fails if that file
 * holds trees, sequences or a dataset, and the output would hold something else. Call it before
 * long work, to learn of the problem early. */
PHYLONN_API phylonn_status phylonn_output_check(phylonn_context *ctx, const char *path,
                                                phylonn_contents contents);

/** Opens an output that sends its bytes to `callback` as they come. */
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
