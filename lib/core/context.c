#include "core/context.h"

#include "os/locale.h"
#include "os/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *phylonn_version(void)
{
    return PHYLONN_VERSION;
}

static void *system_allocate(UNUSED void *user, size_t bytes)
{
    return malloc(bytes);
}

static void system_release(UNUSED void *user, void *block)
{
    free(block);
}

phylonn_status phylonn_context_create(const phylonn_allocator *allocator, phylonn_context **out)
{
    if (!out) return PHYLONN_ERR_ARGUMENT;
    *out = NULL;
    if (allocator && (!allocator->allocate || !allocator->release)) return PHYLONN_ERR_ARGUMENT;
    phylonn_context draft = {.allocator = {system_allocate, system_release, NULL}};
    if (allocator) draft.allocator = *allocator;
    (void)phylonn_context_set_threads(&draft, 0);
    ctx_begin_stage(&draft, "working", 0);
    *out = draft.allocator.allocate(draft.allocator.user, sizeof draft);
    if (*out) **out = draft;
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

void phylonn_context_free(phylonn_context *ctx)
{
    if (!ctx) return;
    if (ctx->cache) ctx->cache_free(ctx->cache);
    if (ctx->inputs) ctx->inputs_free(ctx->inputs);
    if (ctx->cluster_scratch) ctx->allocator.release(ctx->allocator.user, ctx->cluster_scratch);
    ctx->allocator.release(ctx->allocator.user, ctx);
}

const char *phylonn_last_error(const phylonn_context *ctx)
{
    return ctx ? ctx->message : "the context is NULL";
}

phylonn_status phylonn_context_set_threads(phylonn_context *ctx, int64_t threads)
{
    if (!ctx) return PHYLONN_ERR_ARGUMENT;
    if (threads < 0 || threads > MAX_THREADS)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "threads must be from 1 to %d, or 0 for all",
                        MAX_THREADS);
    if (threads == 0) threads = os_core_count();
    ctx->threads = MAX(1, MIN(threads, MAX_THREADS));
    return PHYLONN_OK;
}

void phylonn_context_set_progress(phylonn_context *ctx, phylonn_progress_callback callback,
                                  void *user)
{
    if (!ctx) return;
    ctx->callback = callback;
    ctx->callback_user = user;
}

void phylonn_context_set_progress_interval(phylonn_context *ctx, double seconds)
{
    if (ctx) ctx->callback_interval = seconds;
}

void phylonn_context_set_remarks(phylonn_context *ctx, phylonn_remark_callback callback, void *user)
{
    if (!ctx) return;
    ctx->remark_callback = callback;
    ctx->remark_user = user;
}

void ctx_remark(phylonn_context *ctx, const char *format, ...)
{
    if (!ctx->remark_callback) return;
    char remark[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_in_c_locale(remark, sizeof remark, format, arguments);
    va_end(arguments);
    ctx->remark_callback(ctx->remark_user, remark);
}

void ctx_set_message(phylonn_context *ctx, const char *format, ...)
{
    char message[MESSAGE_SIZE]; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    format_in_c_locale(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(ctx->message, message, strlen(message) + 1);
}

phylonn_status ctx_check_errno(phylonn_context *ctx, const char *path, const char *action, int code)
{
    if (!code) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_IO, "%s: cannot %s: %s", path, action, strerror(code));
}

void ctx_prefix_message(phylonn_context *ctx, const char *prefix)
{
    ctx_set_message(ctx, "%s: %s", prefix, ctx->message);
}

void ctx_init_worker(phylonn_context *worker, const phylonn_context *parent, atomic_bool *stop)
{
    *worker = (phylonn_context){
        .allocator = parent->allocator, .threads = 1, .kernels = parent->kernels, .stop = stop};
}

void ctx_begin_stage(phylonn_context *ctx, const char *stage, int64_t total)
{
    ctx->progress = (phylonn_progress){
        .stage = stage, .total = total, .training_loss = NAN, .validation_loss = NAN};
}

phylonn_status ctx_report(phylonn_context *ctx, int64_t done)
{
    ctx->progress.done = done;
    return ctx_poll(ctx);
}

/* The callback is due once its interval has passed, and at the end of every epoch. */
static bool is_callback_due(phylonn_context *ctx)
{
    if (!(ctx->callback_interval > 0)) return true;
    double now = os_seconds();
    if (now - ctx->called_at < ctx->callback_interval &&
        ctx->called_in_epoch == ctx->progress.epoch)
        return false;
    ctx->called_at = now;
    ctx->called_in_epoch = ctx->progress.epoch;
    return true;
}

phylonn_status ctx_poll(phylonn_context *ctx)
{
    bool is_cancelled = ctx->stop && atomic_load(ctx->stop);
    if (!is_cancelled && ctx->callback && is_callback_due(ctx))
        is_cancelled = ctx->callback(ctx->callback_user, &ctx->progress) != 0;
    return is_cancelled ? ctx_fail(ctx, PHYLONN_ERR_CANCELLED, "cancelled") : PHYLONN_OK;
}
