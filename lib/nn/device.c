#include "nn/device.h"

#include "core/memory.h"

static phylonn_status fail_on(phylonn_context *ctx, const kernel_table *kernels,
                              const char *failure)
{
    return ctx_fail(ctx, PHYLONN_ERR_DEVICE, "%s: %s%s", kernels->name, failure,
                    strstr(failure, "out of memory") ? "; use a smaller batch, or the device cpu"
                                                     : "");
}

phylonn_status device_open(phylonn_context *ctx, bool for_training, device *dev)
{
    const kernel_table *kernels = device_kernels(ctx);
    *dev = (device){.for_training = for_training};
    const char *failure = kernels->open ? kernels->open(&dev->session, for_training) : NULL;
    if (failure) return fail_on(ctx, kernels, failure);
    dev->kernels = kernels;
    return PHYLONN_OK;
}

void device_close(device *dev)
{
    if (dev->kernels && dev->kernels->close) dev->kernels->close(dev->session, dev->for_training);
    *dev = (device){0};
}

void *device_allocate(phylonn_context *ctx, const device *dev, size_t bytes)
{
    if (!dev || !dev->kernels->memory) return mem_alloc(ctx, 1, bytes);
    void *block = dev->kernels->memory->allocate(dev->session, bytes);
    if (block) return block;
    const char *failure = dev->kernels->memory->download(dev->session, NULL, NULL, 0);
    (void)fail_on(ctx, dev->kernels, failure ? failure : "out of memory");
    return NULL;
}

void device_release(const device *dev, void *block)
{
    if (block && dev && dev->kernels->memory)
        dev->kernels->memory->release(dev->session, block);
    else
        mem_free(block);
}

void device_upload(const device *dev, void *to, const void *from, size_t bytes)
{
    if (dev->kernels->memory)
        dev->kernels->memory->upload(dev->session, to, from, bytes);
    else
        memcpy(to, from, bytes);
}

phylonn_status device_download(phylonn_context *ctx, const device *dev, void *to, const void *from,
                               size_t bytes)
{
    if (!dev->kernels->memory) {
        memcpy(to, from, bytes);
        return PHYLONN_OK;
    }
    const char *failure = dev->kernels->memory->download(dev->session, to, from, bytes);
    return failure ? fail_on(ctx, dev->kernels, failure) : PHYLONN_OK;
}

phylonn_status device_view_open(phylonn_context *ctx, const device *dev, const float *host,
                                int64_t count, device_view *view)
{
    *view = (device_view){.data = host};
    if (!dev->kernels->memory) return PHYLONN_OK;
    view->data = view->copy = device_allocate(ctx, dev, (size_t)count * sizeof *host);
    if (!view->copy) return device_shortage(dev);
    device_upload(dev, view->copy, host, (size_t)count * sizeof *host);
    return PHYLONN_OK;
}

void device_view_close(const device *dev, device_view *view)
{
    device_release(dev, view->copy);
    *view = (device_view){0};
}
