/* Whether an output may replace the file that is in its place. It never replaces an input, and a
 * file of trees or sequences, or a dataset, gives way only to another of its kind. */
#ifndef PHYLONN_CORE_REPLACING_H
#define PHYLONN_CORE_REPLACING_H

#include "core/inputs_read.h"

/* The regular file that an output would replace, if there is one. */
typedef struct old_file {
    bool exists;
    file_identity identity;
    phylonn_contents contents;
} old_file;

/* Describes the file at `path`, and watches whether it is read from now on. */
phylonn_status old_file_watch(phylonn_context *ctx, const char *path, old_file *old);

/* Fails with PHYLONN_ERR_ARGUMENT if the old file is an input. `path` names it in the message. */
phylonn_status old_file_require_unread(phylonn_context *ctx, const old_file *old, const char *path);

/* Fails in the same way if the old file may not be replaced by these `contents`. */
phylonn_status old_file_require_like(phylonn_context *ctx, const old_file *old, const char *path,
                                     phylonn_contents contents);

#endif
