#include "core/folder.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

phylonn_status folder_make(phylonn_context *ctx, const char *path)
{
    struct stat found;
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return ctx_fail_errno(ctx, path, "make the folder", errno);
    if (stat(path, &found) == 0 && !S_ISDIR(found.st_mode))
        return ctx_fail_errno(ctx, path, "make the folder", EEXIST);
    return access(path, W_OK | X_OK) == 0 ? PHYLONN_OK : ctx_fail_errno(ctx, path, "write", errno);
}
