/* Memory that a model keeps between calls on one thread, so that a warm call allocates nothing. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_WORKSPACE_H
#define PHYLONN_DIVERSIFICATION_MODELS_WORKSPACE_H

#include "core/memory.h"

/* A struct of the model's own, with the function that releases it. It is empty when it is all 0. */
typedef struct model_workspace {
    void *contents;
    void (*release)(void *contents);
} model_workspace;

/* Frees the contents, and leaves the workspace empty. */
static inline void model_workspace_release(model_workspace *workspace)
{
    if (workspace->contents) workspace->release(workspace->contents);
    mem_free(workspace->contents);
    *workspace = (model_workspace){0};
}

/* Makes `contents` point to a model's own struct of `size` bytes, which starts as all 0. `release`
 * frees what that struct points to, and must not be NULL. It also tells one model's struct from
 * another's, which is replaced. */
static inline phylonn_status model_workspace_open(phylonn_context *context,
                                                  model_workspace *workspace, size_t size,
                                                  void (*release)(void *contents))
{
    if (workspace->contents && workspace->release == release) return PHYLONN_OK;
    model_workspace_release(workspace);
    *workspace = (model_workspace){mem_zeroed(context, 1, size), release};
    return workspace->contents ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

#endif
