#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int os_folder_make(const char *path)
{
    if (mkdir(path, 0777) != 0 && errno != EEXIST) return errno;
    const file_facts found = os_file_facts(path);
    return found.exists && !found.is_folder ? EEXIST : 0;
}

const char *os_split_path(const char *path, char folder[OS_PATH_SIZE])
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    (void)snprintf(folder, OS_PATH_SIZE, "%.*s.", (int)(name - path), path);
    return name;
}

bool os_is_same_place(const char *a, const char *b)
{
    char folders[2][OS_PATH_SIZE];
    const char *name = os_split_path(a, folders[0]);
    if (!*name || strcmp(name, os_split_path(b, folders[1])) != 0) return false;
    const file_facts first = os_file_facts(folders[0]), second = os_file_facts(folders[1]);
    return first.exists && second.exists && is_same_file(first.identity, second.identity);
}

static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

int os_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, compare_entries);
    if (count < 0) return errno;
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_type != DT_DIR) visit(user, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return 0;
}
