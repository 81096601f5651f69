/* The networks compiled into the library. */
#include "core/memory.h"
#include "core/options.h"
#include "diversification/methods/network/estimator.h"
#include "weights/weights.h"

#include <string.h>

/* Without a prior, the first that is bundled. `*index` is -1 if there is no such network. */
static phylonn_status look_up(phylonn_context *ctx, const phylonn_model *model, const char *prior,
                              const char *architecture_name, int64_t *index)
{
    int chosen;
    const architecture *form;

    RETURN_IF_FAILED(model_find_prior(ctx, model, prior, &chosen));
    RETURN_IF_FAILED(architecture_find(ctx, architecture_name, &form));
    for (*index = 0; bundled_files[*index].model; ++*index) {
        const bundled_file *file = &bundled_files[*index];
        if (strcmp(file->model, model->name) == 0 && strcmp(file->architecture, form->name) == 0 &&
            (!prior || strcmp(file->prior, prior_names[chosen]) == 0))
            return PHYLONN_OK;
    }
    *index = -1;
    ctx_set_message(ctx, "no %s network is bundled for %s%s%s; train one", form->name, model->name,
                    prior ? " under " : "", prior ? prior_names[chosen] : "");
    return PHYLONN_OK;
}

static phylonn_status find_bundled(phylonn_context *ctx, const char *name, const char *prior,
                                   const char *architecture_name, int64_t *index)
{
    phylonn_model *model;
    RETURN_IF_FAILED(phylonn_model_create(ctx, name, NULL, &model));
    const phylonn_status status = look_up(ctx, model, prior, architecture_name, index);
    phylonn_model_free(model);
    return status;
}

static phylonn_status load_bundled(phylonn_context *ctx, int64_t index, phylonn_estimator **out)
{
    const bundled_file *file = &bundled_files[index];
    return phylonn_estimator_load_memory(ctx, file->bytes, file->count, out);
}

phylonn_status phylonn_estimator_bundled(phylonn_context *ctx, const char *model, const char *prior,
                                         const char *architecture_name, phylonn_estimator **out)
{
    if (out) *out = NULL;
    if (!ctx || !model || !out) return ctx_null_argument(ctx, __func__);
    int64_t index;
    RETURN_IF_FAILED(find_bundled(ctx, model, prior, architecture_name, &index));
    return index < 0 ? PHYLONN_ERR_ARGUMENT : load_bundled(ctx, index, out);
}

static void free_cache(void *cache)
{
    phylonn_estimator **loaded = cache;
    for (int64_t i = 0; bundled_files[i].model; i++) phylonn_estimator_free(loaded[i]);
    mem_free(loaded);
}

phylonn_status estimator_cached(phylonn_context *ctx, const char *model, const char *prior,
                                const char *architecture_name, const phylonn_estimator **out)
{
    int64_t index, count = 0;
    RETURN_IF_FAILED(find_bundled(ctx, model, prior, architecture_name, &index));
    *out = NULL;
    if (index < 0) return PHYLONN_OK;
    while (bundled_files[count].model) count++;
    if (!ctx->cache) ctx->cache = mem_zeroed(ctx, count, sizeof(phylonn_estimator *));
    if (!ctx->cache) return PHYLONN_ERR_MEMORY;
    ctx->cache_free = free_cache;
    phylonn_estimator **loaded = ctx->cache;
    if (!loaded[index]) RETURN_IF_FAILED(load_bundled(ctx, index, &loaded[index]));
    *out = loaded[index];
    return PHYLONN_OK;
}
