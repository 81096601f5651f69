/* What the emulated libraries share. */
#pragma once

#include "emulator.h"

#include <cstddef>
#include <functional>
#include <mutex>

struct emulated_stream;

struct dim3 {
    unsigned x, y, z;
    dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) noexcept
        : x(width), y(height), z(depth)
    {
    }
};

extern dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace machine
{

/* Holds the machine's lock for one call of an API, and says whether the test has it fail. */
struct api_call {
    std::lock_guard<std::recursive_mutex> lock;
    bool fails;
    api_call();
};

/* Gives false. Queued work calls it to fail its stream. */
bool fault(const char *what);

/* Whether all of it lies in one allocation; if not, that is a fault. */
bool require_device(const void *start, size_t bytes);

/* A fault if any word of it is an address of the host's. */
bool require_no_host_pointer(const void *argument, size_t bytes);

void enqueue(emulated_stream *stream, std::function<bool()> work);

template <class Object> Object *create()
{
    emulator.live_objects++;
    return new Object();
}

template <class Object> void destroy(Object *object)
{
    emulator.live_objects--;
    delete object;
}

bool run_grid(dim3 grid, dim3 threads, const std::function<void()> &thread);

/* For kernels. */
void barrier(const char *file, int line);
double shuffle_xor(unsigned mask, double value, int lane_mask);
void *shared_memory(const void *site, size_t bytes);

} // namespace machine
