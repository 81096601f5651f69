/* The CUDA plugin: whether there is a GPU to use, and the tables for it. The headers here are the
 * parts of this one source file, which the tests' emulator compiles too. */
#include "plugin.h"

#include "attention.cuh"
#include "losses.cuh"
#include "lstm.cuh"
#include "pooling.cuh"
#include "rowwise.cuh"
#include "sums.cuh"
#ifdef PHYLONN_CUDNN
#include "cudnn_lstm.cuh"
#endif

#include <atomic>
#include <unistd.h>

enum { OLDEST_CAPABILITY = 75 };

static const char after_fork[] =
    "CUDA cannot be used in a forked process whose parent has already used it";

/* The process that first used the driver, the GPU last found, and what this thread was last told.
 */
static std::atomic<pid_t> owner;
static std::atomic<int> found_gpu;
static thread_local char words[FAILURE_SIZE];

static bool is_owner()
{
    pid_t none = 0;
    return owner.compare_exchange_strong(none, getpid()) || none == getpid();
}

static bool find_gpu(kernel_session *s, int64_t turn, cudaDeviceProp *gpu)
{
    int driver = 0, count = 0, index = 0;
    if (owner != 0 && !is_owner()) return fail(s, "", after_fork);
    if (!TRY(s, cudaDriverGetVersion(&driver))) return false;
    if (driver == 0) return fail(s, "", "no NVIDIA driver is installed");
    if (!is_owner()) return fail(s, "", after_fork);
    if (driver / 1000 < CUDART_VERSION / 1000) {
        snprintf(s->failure, sizeof s->failure,
                 "the NVIDIA driver is for CUDA %d.%d, and this build needs %d; update it",
                 driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
        return false;
    }
    if (TRY(s, cudaGetDeviceCount(&count)) && count == 0) return fail(s, "", "no GPU was found");
    if (!TRY(s, cudaGetDevice(&index))) return false;
    if (turn > 0 && count > 0) index = (int)(turn % count);
    if (!TRY(s, cudaGetDeviceProperties(gpu, index))) return false;
    found_gpu = index;
    if (10 * gpu->major + gpu->minor >= OLDEST_CAPABILITY) return true;
    snprintf(s->failure, sizeof s->failure,
             "%.100s has compute capability %d.%d, and 7.5 is needed", gpu->name, gpu->major,
             gpu->minor);
    return false;
}

static bool probe(int64_t turn, const char **description)
{
    kernel_session s = {};
    cudaDeviceProp gpu = {};
    *description = words;
    if (!find_gpu(&s, turn, &gpu)) {
        memcpy(words, s.failure, sizeof words);
        return false;
    }
    snprintf(words, sizeof words, "%.100s, %zu GiB, compute capability %d.%d", gpu.name,
             gpu.totalGlobalMem >> 30, gpu.major, gpu.minor);
    return true;
}

static void close_session(kernel_session *s, bool)
{
#ifdef PHYLONN_CUDNN
    end_cudnn(s);
#endif
    end_session(s);
    delete s;
}

template <plugin_mode Mode>
static const char *open_session(kernel_session **session, bool for_training)
{
    if (!is_owner()) return after_fork;
    auto *s = new (std::nothrow) kernel_session{};
    if (!s) return "out of memory";
    s->mode = Mode;
    if (start_session(s, for_training, found_gpu)) {
        *session = s;
        return nullptr;
    }
    memcpy(words, s->failure, sizeof words);
    close_session(s, for_training);
    return words;
}

template <bool Backward>
static void run_lstm(kernel_session *s, const recurrence *r, int64_t, int64_t)
{
#ifdef PHYLONN_CUDNN
    if (suits_cudnn(s, *r)) return cudnn_lstm(s, *r, Backward);
#else
    if (s->mode == PLUGIN_CUDNN_LSTM) fail(s, "", "this build has no cuDNN");
#endif
    own_lstm(s, *r, Backward);
}

static constexpr device_memory memory = {allocate, release, upload, download};

template <plugin_mode Mode> static constexpr kernel_table make_table(const char *name) noexcept
{
    kernel_table table = {};
    table.name = name;
    table.memory = &memory;
    table.open = open_session<Mode>;
    table.close = close_session;
    table.multiply = multiply;
    table.multiply_rowwise = multiply_rowwise;
    table.multiply_stack = multiply_stack;
    table.multiply_sparse = multiply_sparse;
    table.zero = zero;
    table.add = add;
    table.exp = exponential;
    table.normal_cdf = normal_cdf;
    table.sum = sum;
    table.add_bias = add_bias;
    table.column_sums = column_sums;
    table.bias_gelu = bias_gelu;
    table.scale_by = scale_by;
    table.copy_block = copy_block;
    table.dropout = dropout;
    table.group_means = group_means;
    table.normalise_sums = normalise_sums;
    table.normalise_columns = normalise_columns;
    table.normalise_rows = normalise_rows;
    table.standardise = standardise;
    table.activate = activate;
    table.attend = attend;
    table.aggregate = aggregate;
    table.aggregate_backward = aggregate_backward;
    table.pool = pool;
    table.pooling_loss = pooling_loss;
    table.pool_backward = pool_backward;
    table.lstm = run_lstm<false>;
    table.lstm_backward = run_lstm<true>;
    table.huber_loss = huber_loss;
    table.class_loss = class_loss;
    table.mixture_loss = mixture_loss;
    table.scalar_loss = scalar_loss;
    table.adamw = adamw;
    return table;
}

const device_plugin *phylonn_cuda_plugin()
{
    static constexpr device_plugin plugin = {PHYLONN_VERSION,
                                             sizeof(kernel_table),
                                             probe,
                                             {make_table<PLUGIN_EXACT>("cuda"),
                                              make_table<PLUGIN_TF32>("cuda-tf32"),
                                              make_table<PLUGIN_OWN_LSTM>("cuda-own-lstm"),
                                              make_table<PLUGIN_CUDNN_LSTM>("cuda-cudnn-lstm")}};
    return &plugin;
}
