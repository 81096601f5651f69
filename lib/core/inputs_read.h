/* The files that a context has read, so that no output replaces one of them. A file is *watched*
 * from the time that an output is opened on it. It is *protected* from the time that it is opened
 * as an input, if the caller asked for that with phylonn_context_protect_inputs(). */
#ifndef PHYLONN_CORE_INPUTS_READ_H
#define PHYLONN_CORE_INPUTS_READ_H

#include "core/context.h"
#include "os/file.h"

/* Records that an input was opened, which protects it if the caller asked for that. */
phylonn_status inputs_note_opened(phylonn_context *ctx, file_identity file);

/* Records that an input is being read, which matters only if it is watched. */
void inputs_note_read(phylonn_context *ctx, file_identity file);

/* Starts watching a file that an output is to replace. */
phylonn_status inputs_watch(phylonn_context *ctx, file_identity file);

/* Stops watching and protecting a file. */
void inputs_forget(phylonn_context *ctx, file_identity file);

/* Returns whether a watched file is protected, or has been read since the watch began. */
bool inputs_include(const phylonn_context *ctx, file_identity file);

#endif
