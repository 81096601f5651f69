/* Bytes on their way to a file or to the caller's callback. A file appears whole or not at all, and
 * replaces only what core/replacing.h allows. The rest of the library writes through the public
 * phylonn_output, which run/output.c builds on this. */
#ifndef PHYLONN_CORE_OUTPUT_H
#define PHYLONN_CORE_OUTPUT_H

#include "core/replacing.h"
#include "core/text.h"
#include "os/writer.h"

/* An output starts as all zeros. Then either set `callback` and `user`, or open a file. */
typedef struct output_file {
    phylonn_write_callback callback;
    void *user;
    text_buffer path; /* with its links resolved; empty for a callback */
    os_writer writer;
    old_file old; /* what is at the path now */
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

#endif
