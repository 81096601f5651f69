#include "core/inputs_read.h"

#include "core/memory.h"

typedef struct noted_file {
    file_identity identity;
    bool was_read;
} noted_file;

typedef struct file_list {
    noted_file *files;
    int64_t count;
} file_list;

struct inputs_read {
    file_list protected_files, watched_files;
};

static void free_lists(struct inputs_read *inputs)
{
    mem_free(inputs->protected_files.files);
    mem_free(inputs->watched_files.files);
    mem_free(inputs);
}

static phylonn_status make_lists(phylonn_context *ctx)
{
    if (!ctx->inputs) ctx->inputs = mem_zeroed(ctx, 1, sizeof *ctx->inputs);
    ctx->inputs_free = free_lists;
    return ctx->inputs ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

static noted_file *find(const file_list *list, file_identity file)
{
    for (int64_t i = 0; i < list->count; i++)
        if (is_same_file(list->files[i].identity, file)) return &list->files[i];
    return NULL;
}

static phylonn_status add(phylonn_context *ctx, file_list *list, file_identity file)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, list->files, list->count + 1));
    list->files[list->count++] = (noted_file){file, false};
    return PHYLONN_OK;
}

static void drop(file_list *list, file_identity file)
{
    for (noted_file *found; (found = find(list, file));) *found = list->files[--list->count];
}

void phylonn_context_protect_inputs(phylonn_context *ctx)
{
    if (!ctx) return;
    ctx->protects_inputs = true;
    if (ctx->inputs) ctx->inputs->protected_files.count = 0;
}

phylonn_status inputs_note_opened(phylonn_context *ctx, file_identity file)
{
    if (!ctx->protects_inputs) return PHYLONN_OK;
    RETURN_IF_FAILED(make_lists(ctx));
    return add(ctx, &ctx->inputs->protected_files, file);
}

void inputs_note_read(phylonn_context *ctx, file_identity file)
{
    noted_file *watched = ctx->inputs ? find(&ctx->inputs->watched_files, file) : NULL;
    if (watched) watched->was_read = true;
}

phylonn_status inputs_watch(phylonn_context *ctx, file_identity file)
{
    RETURN_IF_FAILED(make_lists(ctx));
    drop(&ctx->inputs->watched_files, file);
    RETURN_IF_FAILED(add(ctx, &ctx->inputs->watched_files, file));
    if (find(&ctx->inputs->protected_files, file)) inputs_note_read(ctx, file);
    return PHYLONN_OK;
}

void inputs_forget(phylonn_context *ctx, file_identity file)
{
    if (!ctx->inputs) return;
    drop(&ctx->inputs->watched_files, file);
    drop(&ctx->inputs->protected_files, file);
}

bool inputs_include(const phylonn_context *ctx, file_identity file)
{
    const noted_file *watched = ctx->inputs ? find(&ctx->inputs->watched_files, file) : NULL;
    return watched && watched->was_read;
}
