/* Folders, and the parts of a path. os/file.h says what an `int` result means. */
#ifndef PHYLONN_OS_FOLDER_H
#define PHYLONN_OS_FOLDER_H

#include "os/file.h"

/* Makes a folder, unless it exists already. */
int os_folder_make(const char *path);

/* Writes to `folder` a path of the folder that holds `path`, and returns the file's own name. */
const char *os_split_path(const char *path, char folder[OS_PATH_SIZE]);

/* Returns whether two paths give one name in one folder. The files need not exist. */
bool os_is_same_place(const char *a, const char *b);

/* Calls `visit` with each name in the folder, in the order of strcmp(). Folders are left out. */
int os_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

#endif
