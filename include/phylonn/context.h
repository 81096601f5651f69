/** The context: threads, device, progress and the last error. */
#ifndef PHYLONN_CONTEXT_H
#define PHYLONN_CONTEXT_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** Where handles get their memory. Both functions may be called from any thread, and must stay
 * valid until the last handle is freed. */
typedef struct phylonn_allocator {
    void *(*allocate)(void *user, size_t bytes); /**< Aligned as malloc's; NULL on failure. */
    void (*release)(void *user, void *block);
    void *user;
} phylonn_allocator;

/** How far a long call has come. The library owns the struct and may append fields. */
typedef struct phylonn_progress {
    const char *stage;      /**< "checking", "estimating", "simulating", "training", ... */
    int64_t done;           /**< In a unit of the stage's own. */
    int64_t total;          /**< 0 when unknown. */
    int64_t epoch;          /**< While training: epochs finished. Otherwise 0. */
    double training_loss;   /**< Of that epoch; NaN when `epoch` is 0. */
    double validation_loss; /**< Likewise. */
} phylonn_progress;

/** Receives the progress of a long call. It is called often, so keep it cheap. Return nonzero to
 * cancel the call. */
typedef int (*phylonn_progress_callback)(void *user, const phylonn_progress *progress);

/** Receives a remark: one sentence about an input that was used, but that its owner should look
 * at. The text is valid during the call only. */
typedef void (*phylonn_remark_callback)(void *user, const char *remark);

/** Makes a context that uses all available cores.
 * @param allocator NULL for malloc and free. Copied. */
PHYLONN_API phylonn_status phylonn_context_create(const phylonn_allocator *allocator,
                                                  phylonn_context **out);

/** Frees a context, and the bundled networks that it has opened. */
PHYLONN_API void phylonn_context_free(phylonn_context *ctx);

/** Returns the message of the last call that failed. It is valid until the next call with this
 * context. */
PHYLONN_API const char *phylonn_last_error(const phylonn_context *ctx);

/** Uses 1 to 1024 threads, or 0 for all available cores. Results do not depend on the number. */
PHYLONN_API phylonn_status phylonn_context_set_threads(phylonn_context *ctx, int64_t threads);

/** Runs networks on "auto" (the default), "cpu", or a device named by phylonn_devices().
 * "auto" takes a GPU for a call that would keep a core busy for about a minute, if the GPU passes a
 * self-test.
 * @return PHYLONN_ERR_DEVICE, with the cause, for a device that is unavailable. */
PHYLONN_API phylonn_status phylonn_context_set_device(phylonn_context *ctx, const char *name);

/** Reports progress to `callback`, or to nobody if it is NULL. */
PHYLONN_API void phylonn_context_set_progress(phylonn_context *ctx,
                                              phylonn_progress_callback callback, void *user);

/** Leaves at least this long between two calls of the callback within an epoch, for a host in which
 * they are costly. The default is 0. */
PHYLONN_API void phylonn_context_set_progress_interval(phylonn_context *ctx, double seconds);

/** Sends remarks to `callback`, or to nobody if it is NULL. They come from calls that have no
 * `note` column to put them in, such as phylonn_infer(). */
PHYLONN_API void phylonn_context_set_remarks(phylonn_context *ctx, phylonn_remark_callback callback,
                                             void *user);

/** Begins a job whose inputs are all safe. Until this is called again, no output of the context
 * replaces a file that the context has read, even one that it read before the output was opened. */
PHYLONN_API void phylonn_context_protect_inputs(phylonn_context *ctx);

/** Lists the back ends: `device`, `status` ("in use", "available" or "unavailable") and `note`. */
PHYLONN_API phylonn_status phylonn_devices(phylonn_context *ctx, phylonn_table **out);

PHYLONN_END_DECLARATIONS
#endif
