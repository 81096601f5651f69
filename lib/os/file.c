#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(OS_PATH_SIZE >= PATH_MAX, "realpath() may fill PATH_MAX bytes");

static file_facts facts_from(const struct stat *found)
{
    return (file_facts){.exists = true,
                        .is_folder = S_ISDIR(found->st_mode),
                        .is_regular = S_ISREG(found->st_mode),
                        .size = found->st_size,
                        .identity = {(uint64_t)found->st_dev, (uint64_t)found->st_ino}};
}

file_facts os_file_facts(const char *path)
{
    struct stat found;
    return stat(path, &found) == 0 ? facts_from(&found) : (file_facts){0};
}

int os_check_writable(const char *path)
{
    return access(path, os_file_facts(path).is_folder ? W_OK | X_OK : W_OK) == 0 ? 0 : errno;
}

const char *os_real_path(const char *path, char buffer[OS_PATH_SIZE])
{
    return realpath(path, buffer) ? buffer : path;
}

void os_file_remove(const char *path)
{
    unlink(path);
}

int os_file_open(os_file *file, const char *path, bool writes)
{
    struct stat found;
    file->handle = path ? open(path, (writes ? O_RDWR : O_RDONLY) | O_CLOEXEC) : dup(STDIN_FILENO);
    file->is_open = file->handle >= 0;
    if (!file->is_open || fstat(file->handle, &found) != 0) return errno;
    file->facts = facts_from(&found);
    return 0;
}

const char *os_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

int os_file_open_temporary(os_file *file, const char *folder)
{
    char name[OS_PATH_SIZE];
    if (snprintf(name, sizeof name, "%s/phylonn-XXXXXX", folder) >= OS_PATH_SIZE)
        return ENAMETOOLONG;
    file->handle = mkostemp(name, O_CLOEXEC);
    file->is_open = file->handle >= 0;
    if (!file->is_open) return errno;
    unlink(name);
    return 0;
}

void os_file_close(os_file *file)
{
    if (file->is_open) close(file->handle);
    file->is_open = false;
}

int os_file_read(const os_file *file, int64_t offset, void *bytes, int64_t count, int64_t *got)
{
    for (*got = 0; *got < count;) {
        char *next = (char *)bytes + *got;
        const size_t left = (size_t)(count - *got);
        const ssize_t taken = offset == OS_NEXT_BYTES
                                  ? read(file->handle, next, left)
                                  : pread(file->handle, next, left, offset + *got);
        if (taken < 0) return errno;
        if (taken == 0) break;
        *got += taken;
    }
    return 0;
}

int os_file_write(const os_file *file, int64_t offset, const void *bytes, int64_t count)
{
    for (int64_t done = 0; done < count;) {
        const ssize_t written =
            pwrite(file->handle, (const char *)bytes + done, (size_t)(count - done), offset + done);
        if (written < 0) return errno;
        done += written;
    }
    return 0;
}

int os_file_truncate(const os_file *file, int64_t size)
{
    return ftruncate(file->handle, size) == 0 ? 0 : errno;
}
