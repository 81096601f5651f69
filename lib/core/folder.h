/* Folders that results go into. */
#ifndef PHYLONN_CORE_FOLDER_H
#define PHYLONN_CORE_FOLDER_H

#include "core/context.h"

/* Make it unless it is there, and fail unless files can be made in it. */
phylonn_status folder_make(phylonn_context *ctx, const char *path);

/* Whether two paths give one name in one folder. The files need not exist. */
bool is_same_place(const char *one, const char *other);

#endif
