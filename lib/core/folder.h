/* Folders that results go into. */
#ifndef PHYLONN_CORE_FOLDER_H
#define PHYLONN_CORE_FOLDER_H

#include "core/context.h"

/* Makes a folder unless it exists, and fails unless files can be made in it. */
phylonn_status folder_make(phylonn_context *ctx, const char *path);

#endif
