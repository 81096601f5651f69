/* KERNEL_INLINE marks the few functions that are compiled both for the host and for a device. */
#ifndef PHYLONN_KERNELS_PORTABLE_H
#define PHYLONN_KERNELS_PORTABLE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define KERNEL_INLINE static inline __host__ __device__
#else
#define KERNEL_INLINE static inline
#endif

#endif
