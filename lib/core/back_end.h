/* The back end that a context uses: a table of the operations in kernels/kernels.h. */
#ifndef PHYLONN_CORE_BACK_END_H
#define PHYLONN_CORE_BACK_END_H

#include "core/context.h"
#include "kernels.h"

/* Returns the table of the context's device, which may be a GPU. */
const kernel_table *device_kernels(const phylonn_context *ctx);

/* Returns a table that works in host memory: the device's if it does, and otherwise the best CPU
 * table. Pass NULL as the session of its operations. */
const kernel_table *host_kernels(const phylonn_context *ctx);

#endif
