#include "nn/checkpoint.h"

#include "core/input.h"
#include "core/memory.h"
#include "nn/history.h"
#include "nn/weight_file.h"
#include "os/file.h"
#include "run/output.h"

#include <stdlib.h>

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
                        "%s holds an unfinished training run; resume it, or delete the file", path);
    phylonn_output *output;
    phylonn_status status = phylonn_output_open(ctx, path, &output);
    phylonn_output_free(output);
    return status;
}

static void list_tensors(const void *owner, tensor_list *list)
{
    const checkpoint *point = owner;
    static const char *const prefixes[STATE_ARRAYS] = {"latest.", "mean.", "variance."};
    const parameter_set *current = point->members[point->member];
    for (int m = 0; m <= point->member; m++)
        tensor_list_add_parameters(list, "best.", ELEMENT_F32, point->members[m],
                                   point->members[m]->values);
    for (int i = 0; i < STATE_ARRAYS; i++)
        tensor_list_add_parameters(list, prefixes[i], ELEMENT_F32, current,
                                   point->state.arrays + i * current->size);
}

/* Writes the checkpoint's file, for which it fills the empty object `metadata`. */
static phylonn_status save(phylonn_context *ctx, const checkpoint *point, json_t *metadata)
{
    RETURN_IF_FAILED(metadata_set_number(ctx, metadata, "member", point->member));
    RETURN_IF_FAILED(metadata_set_json(ctx, metadata, "run", json_incref(point->run)));
    RETURN_IF_FAILED(metadata_set_json(ctx, metadata, "history", json_incref(point->history)));
    phylonn_output *output;
    RETURN_IF_FAILED(phylonn_output_open(ctx, point->path, &output));
    return output_finish(
        ctx, tensors_write(ctx, list_tensors, point, FORMAT_OF_CHECKPOINTS, metadata, output),
        output);
}

static phylonn_status record_epoch(phylonn_context *ctx, void *user, double training_loss,
                                   double validation_loss)
{
    const checkpoint *point = user;
    RETURN_IF_FAILED(history_add(ctx, point->history, point->names[point->member],
                                 point->state.result.epochs_run, training_loss, validation_loss));
    json_t *metadata = json_object();
    const phylonn_status status = point->path ? save(ctx, point, metadata) : PHYLONN_OK;
    json_decref(metadata);
    return status;
}

phylonn_status checkpoint_train(phylonn_context *ctx, checkpoint *point, training_task task)
{
    task.after_epoch = record_epoch;
    task.user = point;
    return train_network(ctx, &task, point->members[point->member], &point->state);
}

/* Opens a checkpoint, and parses the metadata of its run. Release `*run` and close the file
 * whatever this returns. */
static phylonn_status open_checkpoint(phylonn_context *ctx, const char *path,
                                      safetensors_file *file, json_t **run)
{
    *run = NULL;
    RETURN_IF_FAILED(safetensors_load(ctx, path, file));
    input_allow_replacing(ctx, path);
    if (!metadata_is(file->metadata, "format", FORMAT_OF_CHECKPOINTS))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s: this is not a checkpoint that phylonn wrote",
                        path);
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
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "%s belongs to another training run: %s; resume with the same options and "
                        "data, or delete the file",
                        path, ctx->message);
    }
    return PHYLONN_OK;
}

static phylonn_status restore(phylonn_context *ctx, const safetensors_file *file, checkpoint *point)
{
    double member = metadata_number(file->metadata, "member");
    json_decref(point->history);
    point->history = metadata_json(file->metadata, "history");
    if (!point->history && errno == ENOMEM) return ctx_out_of_memory(ctx);
    if (!(member >= 0 && member < point->member_count) || !json_is_array(point->history))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the checkpoint's history is damaged");
    RETURN_IF_FAILED(checkpoint_begin_member(ctx, (int)member, point));
    point->state.result = history_result(point->history, point->names[point->member]);
    return tensors_read(ctx, list_tensors, point, file);
}

phylonn_status checkpoint_start(phylonn_context *ctx, checkpoint *point, bool resumes)
{
    const char *path = point->path;
    RETURN_IF_FAILED(checkpoint_begin_member(ctx, 0, point));
    if (!resumes || !os_file_facts(path).exists) return PHYLONN_OK;
    safetensors_file file;
    json_t *run;
    phylonn_status status = open_checkpoint(ctx, path, &file, &run);
    if (status == PHYLONN_OK) status = require_same_run(ctx, path, run, point->run);
    if (status == PHYLONN_OK) {
        status = restore(ctx, &file, point);
        if (status == PHYLONN_ERR_FORMAT) ctx_prefix_message(ctx, path);
    }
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
