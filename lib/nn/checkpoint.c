#include "nn/checkpoint.h"

#include "core/input.h"
#include "core/memory.h"
#include "nn/history.h"
#include "nn/safetensors.h"
#include "os/file.h"
#include "run/output.h"

#include <stdio.h>
#include <stdlib.h>

static const char format_name[] = "phylonn-checkpoint";

void checkpoint_release(checkpoint *point)
{
    mem_free(point->state.arrays);
    json_decref(point->history);
}

phylonn_status checkpoint_begin_member(phylonn_context *ctx, int member, checkpoint *point)
{
    point->member = member;
    point->state.result = (training_result){0};
    if (!point->history && !(point->history = json_array())) return ctx_out_of_memory(ctx);
    int64_t floats = STATE_ARRAYS * point->members[member]->size;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, point->state.arrays, floats));
    memset(point->state.arrays, 0, (size_t)floats * sizeof(float));
    return PHYLONN_OK;
}

phylonn_status checkpoint_check_path(phylonn_context *ctx, const char *path, bool resumes)
{
    if (!resumes && os_file_facts(path).exists)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%s holds an unfinished training; resume it, or delete it", path);
    phylonn_output *output;
    phylonn_status status = phylonn_output_open(ctx, path, &output);
    phylonn_output_free(output);
    return status;
}

typedef struct tensor_list {
    stored_tensor *tensors;
    char (*names)[2 * PARAMETER_NAME_SIZE];
    int64_t count;
} tensor_list;

static void add_tensors(tensor_list *list, const char *prefix, const parameter_set *set,
                        float *values)
{
    for (const parameter *entry = set->entries; entry < set->entries + set->count; entry++) {
        char *name = list->names[list->count];
        (void)snprintf(name, sizeof *list->names, "%s.%s", prefix, entry->name);
        list->tensors[list->count++] = (stored_tensor){
            name, ELEMENT_F32, entry->rows, entry->columns, values + entry->offset, false};
    }
}

static phylonn_status list_tensors(phylonn_context *ctx, const checkpoint *point, tensor_list *list)
{
    static const char *const prefixes[STATE_ARRAYS] = {"latest", "mean", "variance"};
    const parameter_set *current = point->members[point->member];
    int64_t most = STATE_ARRAYS * current->count;
    for (int m = 0; m <= point->member; m++) most += point->members[m]->count;
    list->tensors = mem_alloc(ctx, most, sizeof *list->tensors);
    list->names = mem_alloc(ctx, most, sizeof *list->names);
    if (!list->tensors || !list->names) return PHYLONN_ERR_MEMORY;
    for (int m = 0; m <= point->member; m++)
        add_tensors(list, "best", point->members[m], point->members[m]->values);
    for (int i = 0; i < STATE_ARRAYS; i++)
        add_tensors(list, prefixes[i], current, point->state.arrays + i * current->size);
    return PHYLONN_OK;
}

static void release_list(tensor_list *list)
{
    mem_free(list->tensors);
    mem_free(list->names);
}

static phylonn_status describe(phylonn_context *ctx, const checkpoint *point, json_t *metadata)
{
    RETURN_IF_FAILED(metadata_set(ctx, metadata, "format", format_name));
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "member", point->member));
    RETURN_IF_FAILED(metadata_set_json(ctx, metadata, "run", json_incref(point->run)));
    return metadata_set_json(ctx, metadata, "history", json_incref(point->history));
}

phylonn_status checkpoint_save(phylonn_context *ctx, const char *path, const checkpoint *point)
{
    tensor_list list = {0};
    phylonn_output *output = NULL;
    json_t *metadata = json_object();
    phylonn_status status = describe(ctx, point, metadata);
    if (status == PHYLONN_OK) status = list_tensors(ctx, point, &list);
    if (status == PHYLONN_OK) status = phylonn_output_open(ctx, path, &output);
    if (status == PHYLONN_OK)
        status = safetensors_write(ctx, output, metadata, list.tensors, list.count);
    status = output_finish(ctx, status, output);
    json_decref(metadata);
    release_list(&list);
    return status;
}

/* `*run` is the metadata of its network. Release it and the file whatever this returns. */
static phylonn_status open_checkpoint(phylonn_context *ctx, const char *path,
                                      safetensors_file *file, json_t **run)
{
    *run = NULL;
    RETURN_IF_FAILED(safetensors_load(ctx, path, file));
    input_allow_replacing(ctx, path);
    if (!metadata_is(file->metadata, "format", format_name))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: not a checkpoint that phylonn wrote", path);
    const phylonn_status status = safetensors_verify(ctx, file);
    if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, path);
    RETURN_IF_FAILED(status);
    *run = metadata_json(file->metadata, "run");
    if (!*run && errno == ENOMEM) return ctx_out_of_memory(ctx);
    if (metadata_text(*run, "seed")) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: the checkpoint is cut short or altered", path);
}

static phylonn_status require_same_run(phylonn_context *ctx, const char *path, json_t *then,
                                       const json_t *now)
{
    for (void *at = json_object_iter(then); at; at = json_object_iter_next(then, at)) {
        const char *key = json_object_iter_key(at), *old = metadata_text(then, key);
        if (!old || metadata_is(now, key, old) || strcmp(key, "format_version") == 0) continue;
        const char *asked = metadata_text(now, key);
        if (asked && strlen(old) < PARAMETER_NAME_SIZE)
            ctx_set_message(ctx, "its %s is %s, not %s", key, old, asked);
        else
            ctx_set_message(ctx, "its %s differs", key);
        return ctx_fail(
            ctx, PHYLONN_ERR_ARGUMENT,
            "%s is of another training: %s; resume with the same options and trees, or delete it",
            path, ctx->message);
    }
    return PHYLONN_OK;
}

static phylonn_status restore(phylonn_context *ctx, const safetensors_file *file, checkpoint *point,
                              tensor_list *list)
{
    double member = metadata_number(file->metadata, "member");
    json_decref(point->history);
    point->history = metadata_json(file->metadata, "history");
    if (!point->history && errno == ENOMEM) return ctx_out_of_memory(ctx);
    if (!(member >= 0 && member < point->member_count) || !json_is_array(point->history))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the checkpoint's history is damaged");
    RETURN_IF_FAILED(checkpoint_begin_member(ctx, (int)member, point));
    RETURN_IF_FAILED(list_tensors(ctx, point, list));
    for (int64_t i = 0; i < list->count; i++)
        RETURN_IF_FAILED(safetensors_read(ctx, file, &list->tensors[i]));
    point->state.result = history_result(point->history, point->names[point->member]);
    return PHYLONN_OK;
}

phylonn_status checkpoint_load(phylonn_context *ctx, const char *path, checkpoint *point)
{
    if (!os_file_facts(path).exists) return PHYLONN_OK;
    safetensors_file file;
    json_t *run;
    tensor_list list = {0};
    phylonn_status status = open_checkpoint(ctx, path, &file, &run);
    if (status == PHYLONN_OK) status = require_same_run(ctx, path, run, point->run);
    if (status == PHYLONN_OK) {
        status = restore(ctx, &file, point, &list);
        if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, path);
    }
    release_list(&list);
    json_decref(run);
    safetensors_close(&file);
    return status;
}

phylonn_status checkpoint_omits(phylonn_context *ctx, const char *path, const char *key,
                                bool *omits)
{
    *omits = false;
    if (!os_file_facts(path).exists) return PHYLONN_OK;
    safetensors_file file;
    json_t *run;
    phylonn_status status = open_checkpoint(ctx, path, &file, &run);
    *omits = !metadata_text(run, key);
    json_decref(run);
    safetensors_close(&file);
    return status;
}

phylonn_status phylonn_checkpoint_seed(phylonn_context *ctx, const char *path, uint64_t *seed)
{
    if (!ctx || !path || !seed) return ctx_null_argument(ctx, __func__);
    safetensors_file file;
    json_t *run;
    phylonn_status status = open_checkpoint(ctx, path, &file, &run);
    if (status == PHYLONN_OK) *seed = strtoull(metadata_text(run, "seed"), NULL, 10);
    json_decref(run);
    safetensors_close(&file);
    return status;
}
