/* Device memory, streams and events. */
#include "cuda_runtime.h"

#include <cstdio>
#include <cstring>
#include <deque>
#include <map>
#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <unistd.h>

emulator_controls emulator;

struct emulated_stream {
    std::deque<std::function<bool()>> queue;
    int64_t done = 0;
    bool has_failed = false;
};

struct emulated_event {
    emulated_stream *stream = nullptr;
    int64_t position = 0;
};

namespace
{

constexpr size_t region_bytes = size_t{1} << 34, alignment = 256;

/* Addresses are not used again until all is freed, and lie apart, so that ASan sees stray accesses.
 */
struct device_heap {
    char *start = static_cast<char *>(
        mmap(nullptr, region_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    size_t end = 0, in_use = 0;
    std::map<const char *, size_t> blocks, pinned;
    std::recursive_mutex lock;
};

device_heap &heap()
{
    static device_heap only;
    return only;
}

struct opened_memory {
    opened_memory()
    {
        mprotect(heap().start, heap().end, PROT_READ | PROT_WRITE);
    }
    ~opened_memory()
    {
        mprotect(heap().start, heap().end, PROT_NONE);
    }
};

bool lies_in(const std::map<const char *, size_t> &blocks, const void *start, size_t bytes)
{
    auto block = blocks.upper_bound(static_cast<const char *>(start));
    if (block == blocks.begin()) return false;
    --block;
    return static_cast<const char *>(start) + bytes <= block->first + block->second;
}

cudaError_t drain(emulated_stream *stream, int64_t position)
{
    opened_memory open;
    emulator.waits += !stream->queue.empty() && stream->done < position;
    for (; !stream->queue.empty() && stream->done < position; stream->done++) {
        stream->has_failed = stream->has_failed || !stream->queue.front()();
        stream->queue.pop_front();
    }
    return stream->has_failed ? cudaErrorLaunchFailure : cudaSuccess;
}

/* What was cleaned up stays so, even when the test has the call fail. */
cudaError_t outcome(const machine::api_call &call)
{
    return call.fails ? cudaErrorUnknown : cudaSuccess;
}

} // namespace

void emulator_reset(void)
{
    int barriers = emulator.barriers;
    emulator = {};
    emulator.barriers = barriers;
    emulator.driver_version = CUDART_VERSION;
    emulator.devices = 1;
    emulator.capability = 75;
    emulator.memory_bytes = int64_t{1} << 31;
}

machine::api_call::api_call() : lock(heap().lock), fails(++emulator.calls == emulator.failing_call)
{
}

bool machine::fault(const char *what)
{
    fprintf(stderr, "emulator: %s\n", what);
    return false;
}

bool machine::require_device(const void *start, size_t bytes)
{
    return lies_in(heap().blocks, start, bytes) || fault("an array is not within device memory");
}

bool machine::require_no_host_pointer(const void *argument, size_t bytes)
{
    const auto page = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
    for (size_t at = 0; at + sizeof(char *) <= bytes; at += sizeof(char *)) {
        char *word;
        unsigned char resident;
        memcpy(&word, static_cast<const char *>(argument) + at, sizeof word);
        auto number = reinterpret_cast<uintptr_t>(word);
        /* Programs and their heaps lie high, and ASan's own tables below them. */
        if (number < uintptr_t{5} << 44 ||
            number - reinterpret_cast<uintptr_t>(heap().start) < region_bytes)
            continue;
        if (mincore(word - number % page, 1, &resident) == 0)
            return fault("a host pointer was passed to a kernel");
    }
    return true;
}

void machine::enqueue(emulated_stream *stream, std::function<bool()> work)
{
    stream->queue.push_back(std::move(work));
}

cudaError_t machine::launch(const cudaLaunchConfig_t &config, bool has_sound_arguments,
                            std::function<void()> thread)
{
    api_call call;
    dim3 grid = config.gridDim, block = config.blockDim;
    if (call.fails) return cudaErrorUnknown;
    if (!has_sound_arguments || !config.stream) return cudaErrorInvalidValue;
    if (block.x < 1 || block.x > 1024 || block.y * block.z != 1 || grid.x < 1 ||
        grid.x > INT32_MAX || grid.y < 1 || grid.y > 65535 || grid.z != 1)
        return cudaErrorInvalidConfiguration;
    emulator.launches++;
    enqueue(config.stream, [=, body = std::move(thread)] { return run_grid(grid, block, body); });
    return cudaSuccess;
}

const char *cudaGetErrorString(cudaError_t status)
{
    static const char *const words[] = {"no error",
                                        "invalid argument",
                                        "out of memory",
                                        "invalid configuration argument",
                                        "no CUDA-capable device is detected",
                                        "unspecified launch failure",
                                        "unknown error"};
    return words[status];
}

cudaError_t cudaGetLastError()
{
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    *version = emulator.driver_version;
    return outcome({});
}

cudaError_t cudaGetDeviceCount(int *count)
{
    if (emulator.devices == 0) return cudaErrorNoDevice;
    *count = emulator.devices;
    return outcome({});
}

cudaError_t cudaGetDevice(int *index)
{
    *index = 0;
    return outcome({});
}

cudaError_t cudaSetDevice(int index)
{
    emulator.chosen_device = index;
    return index >= 0 && index < emulator.devices ? outcome({}) : cudaErrorInvalidValue;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int)
{
    *properties = {"an emulated GPU", static_cast<size_t>(emulator.memory_bytes),
                   emulator.capability / 10, emulator.capability % 10};
    return outcome({});
}

cudaError_t cudaMalloc(void **block, size_t bytes)
{
    machine::api_call call;
    device_heap &all = heap();
    size_t span = (bytes / alignment + 2) * alignment;
    if (call.fails || all.in_use + bytes > static_cast<size_t>(emulator.memory_bytes) ||
        all.end + span > region_bytes)
        return cudaErrorMemoryAllocation;
    char *start = all.start + all.end;
    all.end += span;
    all.in_use += all.blocks[start] = bytes;
    emulator.live_objects++;
    opened_memory open;
    ASAN_POISON_MEMORY_REGION(start, span);
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    *block = memset(start, 0xFF, bytes); /* NaN, so that unwritten memory shows */
    return cudaSuccess;
}

cudaError_t cudaFree(void *block)
{
    machine::api_call call;
    device_heap &all = heap();
    auto found = all.blocks.find(static_cast<char *>(block));
    if (found == all.blocks.end()) return cudaErrorInvalidValue;
    ASAN_POISON_MEMORY_REGION(block, found->second);
    all.in_use -= found->second;
    all.blocks.erase(found);
    if (all.blocks.empty()) all.end = 0;
    emulator.live_objects--;
    return outcome(call);
}

cudaError_t cudaMallocHost(void **block, size_t bytes)
{
    machine::api_call call;
    if (call.fails) return cudaErrorMemoryAllocation;
    char *start = static_cast<char *>(
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    heap().pinned[start] = bytes;
    emulator.live_objects++;
    *block = start;
    return cudaSuccess;
}

cudaError_t cudaFreeHost(void *block)
{
    machine::api_call call;
    munmap(block, heap().pinned.at(static_cast<char *>(block)));
    heap().pinned.erase(static_cast<char *>(block));
    emulator.live_objects--;
    return outcome(call);
}

/* An upload from pageable memory would hold the host up, so here it is a fault. */
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    machine::api_call call;
    bool uploads = kind == cudaMemcpyHostToDevice;
    if (call.fails) return cudaErrorUnknown;
    if (!machine::require_device(uploads ? to : from, bytes) ||
        (uploads ? !lies_in(heap().pinned, from, bytes) : lies_in(heap().blocks, to, 0)))
        return cudaErrorInvalidValue;
    machine::enqueue(stream, [=] { return memcpy(to, from, bytes) == to; });
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *block, int value, size_t bytes, cudaStream_t stream)
{
    machine::api_call call;
    if (call.fails || !machine::require_device(block, bytes)) return cudaErrorInvalidValue;
    machine::enqueue(stream, [=] { return memset(block, value, bytes) == block; });
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned)
{
    machine::api_call call;
    if (!call.fails) *stream = machine::create<emulated_stream>();
    return outcome(call);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    machine::api_call call;
    cudaError_t status = drain(stream, INT64_MAX);
    return call.fails ? cudaErrorUnknown : status;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    machine::api_call call;
    drain(stream, INT64_MAX);
    machine::destroy(stream);
    return outcome(call);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned)
{
    machine::api_call call;
    if (!call.fails) *event = machine::create<emulated_event>();
    return outcome(call);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    machine::api_call call;
    *event = {stream, stream->done + static_cast<int64_t>(stream->queue.size())};
    return outcome(call);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    machine::api_call call;
    return event->stream && !call.fails ? drain(event->stream, event->position) : outcome(call);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    machine::api_call call;
    machine::destroy(event);
    return outcome(call);
}
