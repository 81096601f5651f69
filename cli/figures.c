#include "figures.h"

static phylonn_status save(void *user, const phylonn_table *figures)
{
    const figure_folder *folder = user;
    return phylonn_figures_save(folder->ctx, figures, folder->path);
}

phylonn_status figure_folder_open(phylonn_context *ctx, const arguments *args,
                                  figure_folder *folder)
{
    *folder = (figure_folder){ctx, args->figures, args->figures ? save : NULL};
    return args->figures ? save(folder, NULL) : PHYLONN_OK;
}
