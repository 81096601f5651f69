/* Files: what the system knows about them, and reading and writing their bytes.
 *
 * Throughout os/, a function that returns an `int` returns 0 on success, and otherwise an errno
 * value, for ctx_check_errno(). */
#ifndef PHYLONN_OS_FILE_H
#define PHYLONN_OS_FILE_H

#include <stdbool.h>
#include <stdint.h>

/* The size of a buffer that can hold any path. */
enum { OS_PATH_SIZE = 4096 };

/* Identifies a file. It is the same for all of the file's names and links. */
typedef struct file_identity {
    uint64_t device, number;
} file_identity;

static inline bool is_same_file(file_identity a, file_identity b)
{
    return a.device == b.device && a.number == b.number;
}

/* Describes a file. Every field is 0 if the file does not exist. */
typedef struct file_facts {
    bool exists, is_folder;
    bool is_regular; /* it is not a folder, a pipe or a device */
    int64_t size;    /* in bytes */
    file_identity identity;
} file_facts;

/* Describes the file at `path`, following links. */
file_facts os_file_facts(const char *path);

/* Fails unless this process may write to the file at `path`, or make files in that folder. */
int os_check_writable(const char *path);

/* Returns the path with its links resolved, in `buffer`; or `path` itself, if no file is there. */
const char *os_real_path(const char *path, char buffer[OS_PATH_SIZE]);

/* Deletes the file at `path`, if it can. */
void os_file_remove(const char *path);

/* An open file, which child processes do not inherit. One that is all zeros is closed. */
typedef struct os_file {
    bool is_open;
    int handle;       /* only os/ uses it */
    file_facts facts; /* as they were when os_file_open() opened it */
} os_file;

/* Opens an existing file for reading, and for writing too if `writes` is set. A `path` of NULL
 * opens standard input. Close the file whatever this returns. */
int os_file_open(os_file *file, const char *path, bool writes);

/* Returns the folder that the user's environment names for temporary files. */
const char *os_temporary_folder(void);

/* Opens a new file in `folder`, for reading and writing. It has no name, so nothing is left behind
 * however the process ends. */
int os_file_open_temporary(os_file *file, const char *folder);

/* Closes the file, if it is open. */
void os_file_close(os_file *file);

/* The offset that means "where the last read ended". It is the only one that a pipe accepts. */
enum { OS_NEXT_BYTES = -1 };

/* Reads `count` bytes from `offset` on, and sets `*got` to the number read. That is less than
 * `count` only at the end of the file. Threads may read one file at their own offsets. */
int os_file_read(const os_file *file, int64_t offset, void *bytes, int64_t count, int64_t *got);

/* Writes all `count` bytes at `offset`. */
int os_file_write(const os_file *file, int64_t offset, const void *bytes, int64_t count);

/* Cuts the file to `size` bytes. */
int os_file_truncate(const os_file *file, int64_t size);

#endif
