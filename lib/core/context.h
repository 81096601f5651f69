/* The context, errors and progress. */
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

/* Only for functions that hold nothing to release. */
#define RETURN_IF_FAILED(call)                                                                     \
    do {                                                                                           \
        phylonn_status call_status = (call);                                                       \
        if (call_status != PHYLONN_OK) return call_status;                                         \
    } while (0)

enum { MAX_THREADS = 1024, MESSAGE_SIZE = 2048 };

/* How many parts of `size` it takes to hold `count`. */
static inline int64_t parts_of(int64_t count, int64_t size)
{
    return (count + size - 1) / size;
}

struct device_plugin;
struct kernel_table;

struct phylonn_context {
    phylonn_allocator allocator;
    int64_t threads;
    const struct kernel_table *kernels; /* NULL: the best CPU table */
    bool is_device_named;               /* otherwise a large call may take the GPU */
    const struct device_plugin *plugin; /* once loaded */
    const struct kernel_table *proven;  /* its table that passed the self-test */
    phylonn_progress_callback callback;
    void *callback_user;
    phylonn_remark_callback remark_callback;
    void *remark_user;
    phylonn_progress progress;
    double callback_interval, called_at; /* in seconds */
    int64_t called_in_epoch;
    atomic_bool *stop; /* in a worker's context: set when the call is being abandoned */
    void *cache;       /* what a higher layer keeps between calls */
    void (*cache_free)(void *cache);
    phylonn_cluster cluster; /* {0} works alone */
    void *cluster_scratch;
    phylonn_journal *journal;
    bool
        is_sharing; /* a pipeline is using the cluster or the journal, so those within it may not */
    bool protects_inputs;
    struct inputs_read *inputs; /* core/inputs_read.c makes it when it is first needed */
    void (*inputs_free)(struct inputs_read *inputs);
    char message[MESSAGE_SIZE];
};

void ctx_set_message(phylonn_context *ctx, const char *format, ...) PRINTF_LIKE(2, 3);

/* Leave a message and give `status`. A macro, so that static analysis sees the value. */
#define ctx_fail(ctx, status, ...) (ctx_set_message(ctx, __VA_ARGS__), status)

static inline phylonn_status ctx_out_of_memory(phylonn_context *ctx)
{
    return ctx_fail(ctx, PHYLONN_ERR_MEMORY, "out of memory");
}

/* The refusal of a public call that was given NULL; `ctx` itself may be the culprit. */
static inline phylonn_status ctx_null_argument(phylonn_context *ctx, const char *function)
{
    if (ctx) ctx_set_message(ctx, "%s: a required argument is NULL", function);
    return PHYLONN_ERR_ARGUMENT;
}

/* Fail with "<path>: cannot <action>: <what errno `code` means>". */
phylonn_status ctx_fail_errno(phylonn_context *ctx, const char *path, const char *action, int code);

/* Tell the caller about an input that deserves a look. A worker's context tells nobody, so call it
 * on the calling thread. */
void ctx_remark(phylonn_context *ctx, const char *format, ...) PRINTF_LIKE(2, 3);

/* Put "<prefix>: " before the message. */
void ctx_prefix_message(phylonn_context *ctx, const char *prefix);

/* A context for another thread: the same settings, its own message, no callback. */
void ctx_init_worker(phylonn_context *worker, const phylonn_context *parent, atomic_bool *stop);

void ctx_begin_stage(phylonn_context *ctx, const char *stage, int64_t total);
phylonn_status ctx_report(phylonn_context *ctx, int64_t done);

/* A steady clock. */
double ctx_seconds(void);

/* PHYLONN_ERR_CANCELLED if the call should end. Any loop that can run long calls it. */
phylonn_status ctx_poll(phylonn_context *ctx);

#endif
