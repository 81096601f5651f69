#include "core/folder.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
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

/* Gives the file's own name, or NULL if its folder is absent. */
static const char *find_folder(const char *path, struct stat *found)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    return *name && stat(folder, found) == 0 ? name : NULL;
}

bool is_same_place(const char *one, const char *other)
{
    struct stat a, b;
    const char *names[] = {find_folder(one, &a), find_folder(other, &b)};
    return names[0] && names[1] && strcmp(names[0], names[1]) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
