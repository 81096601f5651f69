/* Writing a file that appears whole or not at all. The bytes go to a temporary file beside the
 * path, which is renamed at the end. os/file.h says what an `int` result means. */
#ifndef PHYLONN_OS_WRITER_H
#define PHYLONN_OS_WRITER_H

#include "os/file.h"

#include <stddef.h>

/* A file that is being written. One that is all zeros is closed. */
typedef struct os_writer {
    const char *path; /* borrowed */
    bool is_direct;   /* there is no temporary file: see os_is_written_directly() */
    os_file file;
    void *stream;                 /* zlib's buffer in front of the file */
    char link[32];                /* a path that leads to the temporary file while it has no name */
    char temporary[OS_PATH_SIZE]; /* the temporary file's name, or "" while it has none */
} os_writer;

/* Returns whether `path` names a pipe, a device or a stream that the shell opened. Those cannot be
 * replaced, so the bytes are appended to them as they come. */
bool os_is_written_directly(const char *path);

/* Opens a writer, which gzips the bytes if `compresses` is set. Close it whatever this returns. */
int os_writer_open(os_writer *writer, const char *path, bool is_direct, bool compresses);

/* Adds bytes to the file, through a buffer. */
int os_writer_write(os_writer *writer, const void *bytes, size_t count);

/* Hands what is in the buffer to the system, so that a full disk shows now. */
int os_writer_flush(os_writer *writer);

/* Ends the writing. A temporary file is then on the disk, under the name in `temporary`. */
int os_writer_finish(os_writer *writer);

/* Renames the finished temporary file to the path, replacing any file that is there. */
int os_writer_rename(os_writer *writer);

/* Closes the writer, and deletes its temporary file unless that was renamed. */
void os_writer_close(os_writer *writer);

#endif
