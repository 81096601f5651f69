/* The part of the CUDA runtime that the plugin uses. */
#pragma once

#include "machine.hpp"

#include <cmath>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names are CUDA's. */
#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __syncthreads() machine::barrier(__FILE__, __LINE__)
#define __shfl_xor_sync(mask, x, step) static_cast<decltype(x)>(machine::shuffle_xor(mask, x, step))
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares a name, of a type. */
#define BLOCK_SHARED(type, name)                                                                   \
    static const char name##_site = 0;                                                             \
    auto &name =                                                                                   \
        *static_cast<std::add_pointer_t<type>>(machine::shared_memory(&name##_site, sizeof(type)))
/* NOLINTEND(bugprone-macro-parentheses) */

#define CUDART_VERSION 13000

enum cudaError_t {
    cudaSuccess,
    cudaErrorInvalidValue,
    cudaErrorMemoryAllocation,
    cudaErrorInvalidConfiguration,
    cudaErrorNoDevice,
    cudaErrorLaunchFailure,
    cudaErrorUnknown
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
enum { cudaStreamNonBlocking = 1, cudaEventDisableTiming = 2 };

using cudaStream_t = emulated_stream *;
using cudaEvent_t = struct emulated_event *;

struct cudaDeviceProp {
    char name[256];
    size_t totalGlobalMem;
    int major, minor;
};

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    cudaStream_t stream;
};

const char *cudaGetErrorString(cudaError_t status);
cudaError_t cudaGetLastError();
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *index);
cudaError_t cudaSetDevice(int index);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int index);
cudaError_t cudaMalloc(void **block, size_t bytes);
cudaError_t cudaFree(void *block);
cudaError_t cudaMallocHost(void **block, size_t bytes);
cudaError_t cudaFreeHost(void *block);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaMemsetAsync(void *block, int value, size_t bytes, cudaStream_t stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventDestroy(cudaEvent_t event);

namespace machine
{

cudaError_t launch(const cudaLaunchConfig_t &config, bool has_sound_arguments,
                   std::function<void()> thread);

template <class Argument> bool is_sound_argument([[maybe_unused]] Argument argument)
{
#if __has_builtin(__builtin_clear_padding) /* or stale bytes there could pass for an address */
    __builtin_clear_padding(&argument);
    return require_no_host_pointer(&argument, sizeof(Argument));
#else
    return true;
#endif
}

template <class... Parameters>
cudaError_t launch_with(const cudaLaunchConfig_t &config, void (*kernel)(Parameters...),
                        Parameters... arguments)
{
    return launch(config, (is_sound_argument(arguments) && ...), [=] { kernel(arguments...); });
}

} // namespace machine

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               const Arguments &...arguments)
{
    return machine::launch_with<Parameters...>(*config, kernel, arguments...);
}
