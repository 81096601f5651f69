#include "nn/weight_file.h"

#include "core/memory.h"

#include <stdio.h>

struct tensor_list {
    phylonn_context *ctx;
    const safetensors_file *file; /* The file to read, or NULL to add the tensors to the draft. */
    safetensors_draft draft;
    phylonn_status status;
};

void tensor_list_add(tensor_list *list, const char *name, element_type type, int64_t rows,
                     int64_t columns, const void *data)
{
    if (list->status != PHYLONN_OK) return;
    const stored_tensor tensor = {name, type, rows, columns, (void *)data, false};
    list->status = list->file ? safetensors_read(list->ctx, list->file, &tensor)
                              : safetensors_add(list->ctx, &list->draft, &tensor);
}

void tensor_list_add_parameters(tensor_list *list, const char *prefix, element_type type,
                                const parameter_set *set, const float *values)
{
    for (int64_t i = 0; i < set->count; i++) {
        const parameter *entry = &set->entries[i];
        char name[2 * PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s%s", prefix, entry->name);
        tensor_list_add(list, name, type, entry->rows, entry->columns, values + entry->offset);
    }
}

phylonn_status tensors_write(phylonn_context *ctx, tensor_lister list_tensors, const void *owner,
                             const char *format, json_t *metadata, phylonn_output *output)
{
    tensor_list list = {.ctx = ctx};
    list_tensors(owner, &list);
    if (list.status == PHYLONN_OK)
        list.status = safetensors_write(ctx, &list.draft, format, metadata, output);
    safetensors_draft_release(&list.draft);
    return list.status;
}

phylonn_status tensors_read(phylonn_context *ctx, tensor_lister list_tensors, const void *owner,
                            const safetensors_file *file)
{
    tensor_list list = {.ctx = ctx, .file = file};
    list_tensors(owner, &list);
    return list.status;
}

static phylonn_status check_format(phylonn_context *ctx, const weight_format *format,
                                   const json_t *metadata)
{
    if (metadata_is(metadata, "format", format->name)) {
        const double features = metadata_number(metadata, "feature_version");
        if (!format->feature_version || !(features > format->feature_version)) return PHYLONN_OK;
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the weight file needs a newer libphylonn than %s",
                        PHYLONN_VERSION);
    }
    if (metadata_is(metadata, "format", format->other_name))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s", format->other_refusal);
    if (metadata_is(metadata, "format", FORMAT_OF_CHECKPOINTS))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "this is a checkpoint of an unfinished training run, and not a weight "
                        "file; resume the training to finish it");
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "this is not a weight file that phylonn wrote; if it holds the published "
                    "weights of %s, convert it with import first",
                    format->imports);
}

/* Loads a network unless opening its file failed, as `status` says, and closes the file. */
static phylonn_status load(phylonn_context *ctx, const weight_format *format, phylonn_status status,
                           safetensors_file *file, void *out)
{
    void *network = NULL;
    if (status == PHYLONN_OK) status = check_format(ctx, format, file->metadata);
    if (status == PHYLONN_OK) status = safetensors_verify(ctx, file);
    json_object_del(file->metadata, "checksum"); /* It belongs to the file, not to the network. */
    if (status == PHYLONN_OK) status = format->read(ctx, file, &network);
    safetensors_close(file);
    if (status == PHYLONN_OK)
        memcpy(out, &network, sizeof network);
    else
        format->release(network);
    /* A bad setting in the metadata is the file's fault, and not the caller's. */
    return status == PHYLONN_ERR_ARGUMENT ? PHYLONN_ERR_FORMAT : status;
}

phylonn_status weight_file_load(phylonn_context *ctx, const weight_format *format, const char *path,
                                void *out)
{
    safetensors_file file;
    const phylonn_status opened = safetensors_load(ctx, path, &file);
    const phylonn_status status = load(ctx, format, opened, &file, out);
    if (opened == PHYLONN_OK && status != PHYLONN_OK) ctx_prefix_message(ctx, path);
    return status;
}

phylonn_status weight_file_load_memory(phylonn_context *ctx, const weight_format *format,
                                       const void *bytes, size_t count, void *out)
{
    safetensors_file file;
    return load(ctx, format, safetensors_open(ctx, bytes, count, &file), &file, out);
}

const bundled_file *bundled_find(const char *model, const char *prior, const char *architecture)
{
    for (const bundled_file *file = bundled_files; file->model; file++)
        if (strcmp(file->model, model) == 0 && (!prior || strcmp(file->prior, prior) == 0) &&
            (!architecture || strcmp(file->architecture, architecture) == 0))
            return file;
    return NULL;
}

/* The context's cache has one of these for each bundled file. */
typedef struct cached_network {
    void *network; /* NULL until it is loaded */
    const weight_format *format;
} cached_network;

static void free_cache(void *cache)
{
    const cached_network *entries = cache;
    for (int64_t i = 0; bundled_files[i].model; i++)
        if (entries[i].network) entries[i].format->release(entries[i].network);
    mem_free(cache);
}

phylonn_status bundled_load_cached(phylonn_context *ctx, const weight_format *format,
                                   const bundled_file *file, void *out)
{
    int64_t count = 0;
    while (bundled_files[count].model) count++;
    if (!ctx->cache) ctx->cache = mem_zeroed(ctx, count, sizeof(cached_network));
    if (!ctx->cache) return PHYLONN_ERR_MEMORY;
    ctx->cache_free = free_cache;
    cached_network *entry = (cached_network *)ctx->cache + (file - bundled_files);
    entry->format = format;
    if (!entry->network)
        RETURN_IF_FAILED(
            weight_file_load_memory(ctx, format, file->bytes, file->count, &entry->network));
    memcpy(out, &entry->network, sizeof entry->network);
    return PHYLONN_OK;
}
