#include "os/writer.h"

#include "os/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { BUFFER_BYTES = 1 << 16, NAMES_TO_TRY = 1000, SUFFIX_BYTES = 32 };

bool os_is_written_directly(const char *path)
{
    /* Such a name may lead to the regular file that the shell redirected to. */
    const bool names_stream = strstr(path, "/dev/std") == path ||
                              strstr(path, "/dev/fd/") == path || strstr(path, "/proc/") == path;
    const file_facts found = os_file_facts(path);
    return found.exists && (!found.is_regular || names_stream);
}

static int open_handle(os_writer *writer, const char *path, int flags)
{
    writer->file.handle = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    writer->file.is_open = writer->file.handle >= 0;
    return writer->file.is_open ? 0 : errno;
}

/* A file without a name vanishes however the process ends. Not every file system has them. */
static bool open_nameless(os_writer *writer)
{
#ifdef O_TMPFILE
    char folder[OS_PATH_SIZE];
    const char *name = os_split_path(writer->path, folder);
    /* A name that is too long must fail now, and not after the work. */
    if (strlen(name) + SUFFIX_BYTES > NAME_MAX || strlen(writer->path) + SUFFIX_BYTES > PATH_MAX)
        return false;
    if (open_handle(writer, folder, O_TMPFILE) != 0) return false;
    (void)snprintf(writer->link, sizeof writer->link, "/proc/self/fd/%d", writer->file.handle);
    if (access(writer->link, F_OK) == 0) return true;
    os_file_close(&writer->file);
#endif
    *writer->link = '\0';
    return false;
}

/* Gives an unused name to the nameless file, or else to a new file. */
static int name_temporary(os_writer *writer)
{
    char *name = writer->temporary;
    int code = EEXIST;
    for (int attempt = 0; code == EEXIST && attempt < NAMES_TO_TRY; attempt++) {
        if (snprintf(name, OS_PATH_SIZE, "%s.%ld-%d.tmp", writer->path, (long)getpid(), attempt) >=
            OS_PATH_SIZE)
            code = ENAMETOOLONG;
        else if (*writer->link)
            code = linkat(AT_FDCWD, writer->link, AT_FDCWD, name, AT_SYMLINK_FOLLOW) ? errno : 0;
        else
            code = open_handle(writer, name, O_CREAT | O_EXCL);
    }
    if (code) *name = '\0';
    return code;
}

static int open_temporary(os_writer *writer)
{
    const int code = open_nameless(writer) ? 0 : name_temporary(writer);
    struct stat old;
    /* A private file stays private. Some file systems have no modes, which is no reason to fail. */
    if (!code && stat(writer->path, &old) == 0)
        (void)fchmod(writer->file.handle, old.st_mode & 0777);
    return code;
}

int os_writer_open(os_writer *writer, const char *path, bool is_direct, bool compresses)
{
    *writer = (os_writer){.path = path, .is_direct = is_direct};
    const int code = is_direct ? open_handle(writer, path, O_APPEND) : open_temporary(writer);
    if (code) return code;
    const int copy = fcntl(writer->file.handle, F_DUPFD_CLOEXEC, 0); /* zlib closes its own */
    if (copy < 0) return errno;
    writer->stream = gzdopen(copy, compresses ? "wb1" : "wbT");
    if (!writer->stream) {
        close(copy);
        return ENOMEM;
    }
    gzbuffer(writer->stream, BUFFER_BYTES);
    return 0;
}

/* zlib can fail without setting errno. */
static int zlib_failure(void)
{
    return errno ? errno : EIO;
}

int os_writer_write(os_writer *writer, const void *bytes, size_t count)
{
    return gzfwrite(bytes, 1, count, writer->stream) == count ? 0 : zlib_failure();
}

int os_writer_flush(os_writer *writer)
{
    return gzflush(writer->stream, Z_SYNC_FLUSH) == Z_OK ? 0 : zlib_failure();
}

int os_writer_finish(os_writer *writer)
{
    int code = gzclose(writer->stream) == Z_OK ? 0 : zlib_failure();
    writer->stream = NULL;
    if (!code && !writer->is_direct && fsync(writer->file.handle) != 0) code = errno;
    if (!code && *writer->link) code = name_temporary(writer);
    os_file_close(&writer->file);
    return code;
}

int os_writer_rename(os_writer *writer)
{
    if (rename(writer->temporary, writer->path) != 0) return errno;
    *writer->temporary = '\0';
    return 0;
}

void os_writer_close(os_writer *writer)
{
    if (writer->stream) gzclose(writer->stream);
    os_file_close(&writer->file);
    if (*writer->temporary) unlink(writer->temporary);
}
