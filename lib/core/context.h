/* The context, which carries a call's settings, its progress and its error message.
 *
 * The library has three conventions for errors.
 *
 * 1. A function that can fail returns a phylonn_status, and leaves a message in the context with
 *    ctx_fail(). Its caller passes the failure on with RETURN_IF_FAILED. Since that returns at
 *    once, a function that holds something to release is split in two: the outer part acquires and
 *    releases, and the inner part does the work.
 * 2. An object that is built in many small steps has sticky errors. A step returns no status. The
 *    object remembers its first failure and ignores the later steps, and its owner checks once, at
 *    the end. Text buffers, tables, drawings, serializers, tensor lists and the tape work this way.
 * 3. A refusal of one input among many is data, and not a failure. A tree that cannot be analysed
 *    gets a row whose `status` and `note` say why. The function returns PHYLONN_OK, and the
 *    run goes on to the next tree. */
#ifndef PHYLONN_CORE_CONTEXT_H
#define PHYLONN_CORE_CONTEXT_H

#include <phylonn/phylonn.h>
#include <stdatomic.h>
#include <stdbool.h>

#define COUNT_OF(array) ((int64_t)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define UNUSED __attribute__((unused))
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* Returns from the enclosing function if `call` fails. That function must hold nothing to
 * release. */
#define RETURN_IF_FAILED(call)                                                                     \
    do {                                                                                           \
        phylonn_status call_status = (call);                                                       \
        if (call_status != PHYLONN_OK) return call_status;                                         \
    } while (0)

enum { MAX_THREADS = 1024, MESSAGE_SIZE = 2048 };

/* Returns how many parts of `size` it takes to hold `count`. */
static inline int64_t parts_of(int64_t count, int64_t size)
{
    return (count + size - 1) / size;
}

struct device_plugin;
struct kernel_table;

struct phylonn_context {
    phylonn_allocator allocator;
    int64_t threads;
    const struct kernel_table *kernels; /* the back end in use; NULL means the best CPU table */
    bool is_device_named;               /* otherwise a large call may take the GPU */
    const struct device_plugin *plugin; /* the GPU's plugin, once it is loaded */
    const struct kernel_table *proven;  /* the plugin's table that passed the self-test */
    phylonn_progress_callback callback;
    void *callback_user;
    phylonn_remark_callback remark_callback;
    void *remark_user;
    phylonn_progress progress;
    double callback_interval, called_at; /* in seconds */
    int64_t called_in_epoch;
    atomic_bool *stop; /* in a worker's context, it is set when the call is being abandoned */
    void *cache;       /* the bundled networks that nn/weight_file.c has loaded */
    void (*cache_free)(void *cache);
    phylonn_cluster cluster; /* all zeros when this process works alone */
    void *cluster_scratch;
    phylonn_journal *journal;
    bool is_sharing; /* a pipeline has the cluster and the journal, so those within it may not */
    bool protects_inputs;
    struct inputs_read *inputs; /* core/inputs_read.c makes it when it is first needed */
    void (*inputs_free)(struct inputs_read *inputs);
    char message[MESSAGE_SIZE];
};

/* Replaces the context's message. An argument may be the old message. */
void ctx_set_message(phylonn_context *ctx, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the message and evaluates to `status`. It is a macro so that static analysis sees the
 * value. */
#define ctx_fail(ctx, status, ...) (ctx_set_message(ctx, __VA_ARGS__), status)

static inline phylonn_status ctx_out_of_memory(phylonn_context *ctx)
{
    return ctx_fail(ctx, PHYLONN_ERR_MEMORY, "out of memory");
}

/* Fails a public call that was given NULL for a required argument, which may be `ctx` itself. */
static inline phylonn_status ctx_null_argument(phylonn_context *ctx, const char *function)
{
    if (ctx) ctx_set_message(ctx, "%s: a required argument is NULL", function);
    return PHYLONN_ERR_ARGUMENT;
}

/* Turns the result of a function of os/ into a status. 0 is success, and any other `code` fails
 * with "<path>: cannot <action>: <what that errno value means>". */
phylonn_status ctx_check_errno(phylonn_context *ctx, const char *path, const char *action,
                               int code);

/* Tells the caller about an input that deserves a look. A worker's context tells nobody, so call
 * this on the calling thread. */
void ctx_remark(phylonn_context *ctx, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "<prefix>: " before the message. */
void ctx_prefix_message(phylonn_context *ctx, const char *prefix);

/* Makes a context for another thread. It has the parent's allocator and back end, its own message,
 * and no callbacks. Setting `*stop` cancels its work; `stop` may be NULL. */
void ctx_init_worker(phylonn_context *worker, const phylonn_context *parent, atomic_bool *stop);

/* Starts a stage of the progress report. `total` is its number of steps, or 0 if that is
 * unknown. */
void ctx_begin_stage(phylonn_context *ctx, const char *stage, int64_t total);

/* Records that `done` steps of the stage are done, and then calls ctx_poll(). */
phylonn_status ctx_report(phylonn_context *ctx, int64_t done);

/* Reports progress, and fails with PHYLONN_ERR_CANCELLED if the call should end. Every loop that
 * can run long must call it. */
phylonn_status ctx_poll(phylonn_context *ctx);

#endif
