/* Faulty kernels, to show that the emulator catches them. */
#include "cuda_runtime.h"

static __global__ void faulty_kernel(float *y, emulator_misuse misuse)
{
    struct storage {
        float values[(48 << 10) / sizeof(float) + 1];
    };
    if (misuse == MISUSE_SHARED_MEMORY) {
        BLOCK_SHARED(storage, shared);
        shared.values[0] = 0;
    }
    float x = 1;
    if (misuse == MISUSE_PARTIAL_BARRIER && threadIdx.x > 0) __syncthreads();
    if (misuse == MISUSE_PARTIAL_SHUFFLE && threadIdx.x > 0) x = __shfl_xor_sync(0xFFFFFFFFU, x, 1);
    *y = x;
}

bool emulator_catches(emulator_misuse misuse)
{
    cudaLaunchConfig_t config = {1, misuse == MISUSE_BLOCK_SIZE ? 1025U : 1024U, nullptr};
    void *block = nullptr;
    float on_host = 0;
    cudaStreamCreateWithFlags(&config.stream, cudaStreamNonBlocking);
    cudaMalloc(&block, sizeof on_host);
    float *y = misuse == MISUSE_HOST_POINTER ? &on_host : static_cast<float *>(block);
    bool is_caught = cudaLaunchKernelEx(&config, faulty_kernel, y, misuse) != cudaSuccess ||
                     cudaStreamSynchronize(config.stream) != cudaSuccess;
    cudaStreamDestroy(config.stream);
    cudaFree(block);
    return is_caught;
}
