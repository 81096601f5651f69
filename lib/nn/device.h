/* One thread's use of a back end. Device pointers are only ever passed to its kernels. */
#ifndef PHYLONN_NN_DEVICE_H
#define PHYLONN_NN_DEVICE_H

#include "core/back_end.h"

typedef struct device {
    const kernel_table *kernels; /* NULL while closed */
    kernel_session *session;
    bool for_training;
} device;

/* Opens a session of the context's back end for this thread. */
phylonn_status device_open(phylonn_context *ctx, bool for_training, device *dev);
void device_close(device *dev);

/* Allocates memory on the device, or on the host if `dev` is NULL. On failure it returns NULL, and
 * leaves a message. */
void *device_allocate(phylonn_context *ctx, const device *dev, size_t bytes);

/* Returns the status that goes with a failure of device_allocate(). */
static inline phylonn_status device_shortage(const device *dev)
{
    return dev && dev->kernels->memory ? PHYLONN_ERR_DEVICE : PHYLONN_ERR_MEMORY;
}

/* Frees a block from device_allocate(), which may be NULL. */
void device_release(const device *dev, void *block);

/* Copies bytes from the host to the device. */
void device_upload(const device *dev, void *to, const void *from, size_t bytes);

/* Copies bytes from the device to the host. It first waits for the session's kernels, and reports
 * their failures. */
phylonn_status device_download(phylonn_context *ctx, const device *dev, void *to, const void *from,
                               size_t bytes);

/* Constant host data as the device can read it: the data itself, or a copy. */
typedef struct device_view {
    const float *data;
    void *copy;
} device_view;

/* Makes `count` floats readable on the device. `host` must outlive the view. */
phylonn_status device_view_open(phylonn_context *ctx, const device *dev, const float *host,
                                int64_t count, device_view *view);
void device_view_close(const device *dev, device_view *view);

#endif
