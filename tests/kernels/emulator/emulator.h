/* A stand-in for a GPU, so that the tests can run the CUDA plugin's own source on the CPU.
 *
 * Each CUDA thread is a fiber. Work is queued until the host waits for it. Device memory is
 * unreadable outside that work, and a host pointer that reaches it is a fault, as is a launch
 * beyond the real limits. A fault is printed, and the stream then reports it as CUDA would. */
#ifndef PHYLONN_TESTS_EMULATOR_H
#define PHYLONN_TESTS_EMULATOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct emulator_controls {
    /* The tests set these. */
    bool reverses_threads, breaks_cudnn;
    int removed_barrier; /* its number among `barriers`, from 1; 0 for none */
    int driver_version, devices, capability;
    int64_t memory_bytes;
    int64_t failing_call; /* this call of an API fails, counting from 1; 0 for none */
    /* The emulator counts these. */
    int chosen_device;
    int barriers; /* the different ones met so far */
    int64_t calls, launches, waits, cublas_products, cudnn_passes, tf32_products;
    int64_t live_objects; /* allocations, streams, events, handles and descriptors */
} emulator_controls;

#ifdef __cplusplus
extern "C" {
#endif

extern emulator_controls emulator;

/* Restores a sound GPU, and sets every counter but `barriers` to 0. */
void emulator_reset(void);

/* The mistakes in a kernel or its launch that the emulator must report. */
typedef enum emulator_misuse {
    MISUSE_NONE,
    MISUSE_HOST_POINTER,
    MISUSE_BLOCK_SIZE,
    MISUSE_SHARED_MEMORY,
    MISUSE_PARTIAL_BARRIER,
    MISUSE_PARTIAL_SHUFFLE,
    MISUSES
} emulator_misuse;

/* Launches a kernel with this mistake, and returns whether it was reported. */
bool emulator_catches(emulator_misuse misuse);

#ifdef __cplusplus
}
#endif

#endif
