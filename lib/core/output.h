/* Bytes on their way to a file or to the caller's callback. A file appears whole or not at all. It
 * never replaces an input, and a file of trees or sequences, or a dataset, gives way only to
 * another of its kind. The rest of the library writes through the public phylonn_output, which
 * run/output.c builds on this. */
#ifndef PHYLONN_CORE_OUTPUT_H
#define PHYLONN_CORE_OUTPUT_H

#include "core/text.h"
#include "os/writer.h"

/* An output starts as all zeros. Then either set `callback` and `user`, or open a file. */
typedef struct output_file {
    phylonn_write_callback callback;
    void *user;
    text_buffer path; /* with its links resolved; empty for a callback */
    os_writer writer;
    file_facts old;                /* what is at the path now */
    phylonn_contents old_contents; /* what would be lost with it */
    bool is_compressed;
    bool is_finished; /* it was committed, or broken by a failed write */
} output_file;

/* Opens a file, which is gzipped if its name ends in ".gz". Close it whatever this returns. */
phylonn_status output_file_open(phylonn_context *ctx, output_file *output, const char *path);

/* Writes bytes. Fails if the output is finished, or if its file has turned out to be an input. */
phylonn_status output_file_write(phylonn_context *ctx, output_file *output, const void *bytes,
                                 size_t count);

/* Empties the buffer of a file that is not compressed, so that a full disk shows now. */
phylonn_status output_file_flush(phylonn_context *ctx, output_file *output);

/* Finishes the output, and puts the file in its place. */
phylonn_status output_file_commit(phylonn_context *ctx, output_file *output);

/* Releases the output. Without a commit, what is at the path stays as it was. */
void output_file_close(output_file *output);

/* Fails with PHYLONN_ERR_ARGUMENT if `written` may not replace the `old` contents of `path`. */
phylonn_status require_replaceable(phylonn_context *ctx, const char *path, phylonn_contents old,
                                   phylonn_contents written);

/* Makes a folder for results unless it exists, and fails unless files can be made in it. */
phylonn_status folder_make(phylonn_context *ctx, const char *path);

#endif
