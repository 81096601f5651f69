/* The folder that --figures names. */
#ifndef PHYLONN_CLI_FIGURES_H
#define PHYLONN_CLI_FIGURES_H

#include "cli.h"

/* Where a command's figures go. */
typedef struct figure_folder {
    phylonn_context *ctx;
    const char *path;
    phylonn_table_sink sink; /* NULL if no figures are wanted; its `user` is this struct */
} figure_folder;

/* Fills `folder`, and makes it on disk at once, so that a bad path costs no work. */
phylonn_status figure_folder_open(phylonn_context *ctx, const arguments *args,
                                  figure_folder *folder);

#endif
