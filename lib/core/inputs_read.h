/* The files that a context has read, so that no output replaces one of them. */
#ifndef PHYLONN_CORE_INPUTS_READ_H
#define PHYLONN_CORE_INPUTS_READ_H

#include "core/context.h"

#include <sys/stat.h>

/* The same for every name and link of a file. */
typedef struct file_identity {
    uint64_t device, inode;
} file_identity;

static inline file_identity identity_of(const struct stat *file)
{
    return (file_identity){(uint64_t)file->st_dev, (uint64_t)file->st_ino};
}

/* An input was opened. It is remembered if the caller asked for phylonn_context_protect_inputs().
 */
phylonn_status inputs_note_opened(phylonn_context *ctx, file_identity file);

/* An input is being read. It is remembered if it is watched. */
void inputs_note_read(phylonn_context *ctx, file_identity file);

/* An output is to replace this file, so notice whether it is read from now on. */
phylonn_status inputs_watch(phylonn_context *ctx, file_identity file);

/* Stop watching and protecting a file. */
void inputs_forget(phylonn_context *ctx, file_identity file);

/* Whether a watched file was read since, or is protected. */
bool inputs_include(const phylonn_context *ctx, file_identity file);

#endif
