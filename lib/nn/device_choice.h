/* Which back end a call runs on. */
#ifndef PHYLONN_NN_DEVICE_CHOICE_H
#define PHYLONN_NN_DEVICE_CHOICE_H

#include "core/context.h"

/* Chooses the back end for a call that does `work` multiply-adds. Unless a device was named, it
 * takes the GPU if the work repays starting it and it passes its self-test. The choice holds until
 * device_end_call(). */
void device_begin_call(phylonn_context *ctx, double work);
void device_end_call(phylonn_context *ctx);

#endif
