/** A context holds the settings that calls share, such as the number of threads, and the last
 * error. */
#ifndef PHYLONN_CONTEXT_H
#define PHYLONN_CONTEXT_H

#include "base.h"

PHYLONN_BEGIN_DECLARATIONS

/** Supplies the memory for handles, in place of malloc and free. Both functions may be called from
 * any thread, and must stay valid until the last handle is freed. */
typedef struct phylonn_allocator {
    void *(*allocate)(void *user, size_t bytes); /**< It must behave as malloc does. */
    void (*release)(void *user, void *block);
    void *user;
} phylonn_allocator;

/** Says how far a long call has come. The library owns the struct and may append fields. */
typedef struct phylonn_progress {
    const char *stage;      /**< "checking", "estimating", "simulating", "training", ... */
    int64_t done;           /**< The work done so far. Each stage has its own unit. */
    int64_t total;          /**< All the work of the stage, or 0 if that is unknown. */
    int64_t epoch;          /**< The epochs of training that are finished, or else 0. */
    double training_loss;   /**< The loss in that epoch, or NaN if `epoch` is 0. */
    double validation_loss; /**< The same, on the examples that are set aside. */
} phylonn_progress;

/** Receives the progress of a long call. It is called often, so keep it cheap. Return nonzero to
 * cancel the call. */
typedef int (*phylonn_progress_callback)(void *user, const phylonn_progress *progress);

/** Receives a remark, which is a sentence about an input that was used but looks suspect. The text
 * is valid during the call only. */
typedef void (*phylonn_remark_callback)(void *user, const char *remark);

/** Makes a context that uses all available cores.
 * @param allocator Pass NULL to use malloc and free. The struct is copied. */
PHYLONN_API phylonn_status phylonn_context_create(const phylonn_allocator *allocator,
                                                  phylonn_context **out);

/** Frees a context, and the bundled networks that it has opened. */
PHYLONN_API void phylonn_context_free(phylonn_context *ctx);

/** Returns the message of the last call that failed. It is valid until the next call with this
 * context. */
PHYLONN_API const char *phylonn_last_error(const phylonn_context *ctx);

/** Sets the number of threads, from 1 to 1024, or 0 for all available cores. Results do not depend
 * on the number. */
PHYLONN_API phylonn_status phylonn_context_set_threads(phylonn_context *ctx, int64_t threads);

/** Chooses where networks run: "auto" (the default), "cpu", or a device that phylonn_devices()
 * lists. "auto" takes a GPU for a call that would keep a core busy for about a minute, if the GPU
 * passes a self-test.
 * @return PHYLONN_ERR_DEVICE if the device is unavailable. The message gives the cause. */
PHYLONN_API phylonn_status phylonn_context_set_device(phylonn_context *ctx, const char *name);

/** Reports progress to `callback`, or to nobody if it is NULL. */
PHYLONN_API void phylonn_context_set_progress(phylonn_context *ctx,
                                              phylonn_progress_callback callback, void *user);

/** Sets the least time between two reports of progress, for a program in which the callback is
 * costly. The report at the end of an epoch of training is not held back. The default is 0. */
PHYLONN_API void phylonn_context_set_progress_interval(phylonn_context *ctx, double seconds);

/** Sends remarks to `callback`, or to nobody if it is NULL. They come from calls that have no
 * `note` column to put them in, such as phylonn_infer(). */
PHYLONN_API void phylonn_context_set_remarks(phylonn_context *ctx, phylonn_remark_callback callback,
                                             void *user);

/** Protects a job's input files from being overwritten. Until this is called again, no output of
 * the context replaces a file that the context has read, even one that it read before the output
 * was opened. */
PHYLONN_API void phylonn_context_protect_inputs(phylonn_context *ctx);

/** Lists the devices that networks can run on. The columns are `device`, `status` ("in use",
 * "available" or "unavailable") and `note`. */
PHYLONN_API phylonn_status phylonn_devices(phylonn_context *ctx, phylonn_table **out);

PHYLONN_END_DECLARATIONS
#endif
