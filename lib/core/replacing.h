/* Whether an output may replace the file that is in its place. It never replaces an input, and a
 * file of trees or sequences, or a dataset, gives way only to another of its kind. */
#ifndef PHYLONN_CORE_REPLACING_H
#define PHYLONN_CORE_REPLACING_H

#include "core/inputs_read.h"

/* {0} if there is no such file. */
typedef struct old_file {
    bool exists;
    file_identity identity;
    phylonn_contents contents;
} old_file;

/* Look at what is at `path`, and watch whether it is read from now on. */
phylonn_status old_file_watch(phylonn_context *ctx, const char *path, old_file *old);

/* These fail with PHYLONN_ERR_ARGUMENT, and a message about `path`. */
phylonn_status old_file_require_unread(phylonn_context *ctx, const old_file *old, const char *path);
phylonn_status old_file_require_like(phylonn_context *ctx, const old_file *old, const char *path,
                                     phylonn_contents contents);

#endif
