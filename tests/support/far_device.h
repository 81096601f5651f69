/* A stand-in for a GPU: the reference kernels, behind pointers that crash the host if it reads
 * them, and that fail the test if a host pointer is passed for one. */
#ifndef PHYLONN_TESTS_FAR_DEVICE_H
#define PHYLONN_TESTS_FAR_DEVICE_H

#include "kernels.h"

extern const kernel_table far_kernels;

#endif
