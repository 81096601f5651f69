/* The LSTM through cuDNN, for training layers whose weights do not fit on chip.
 *
 * The engine has already multiplied the inputs, so cuDNN is given those products and an identity
 * for its input weights; the gradient of its input is then that of the gates. Backward runs forward
 * again, so that nothing of cuDNN's is stored between the two. */
#pragma once

#include "lstm.cuh"

#include <climits>
#include <dlfcn.h>
#include <initializer_list>

enum { LONGEST_CUDNN_SEQUENCE = 65535, CUDNN_ALIGNMENT = 256 };

struct cudnn_state {
    cudnnHandle_t handle;
    cudnnDropoutDescriptor_t no_dropout;
    cudnnRNNDescriptor_t layer;
    cudnnRNNDataDescriptor_t inputs, outputs;
    cudnnTensorDescriptor_t state, matrix, bias;
    int32_t *lengths;
    int64_t capacity;
};

/* cuDNN 9 loads its parts when they are first used, and aborts if one is missing. */
static bool find_cudnn_parts()
{
#if defined(CUDNN_MAJOR) && CUDNN_MAJOR >= 9
    Dl_info front;
    if (!dladdr((void *)cudnnCreate, &front) || !strrchr(front.dli_fname, '/')) return false;
    int folder = (int)(strrchr(front.dli_fname, '/') - front.dli_fname);
    for (const char *part : {"graph", "ops", "adv"}) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/libcudnn_%s.so.%d", folder, front.dli_fname, part,
                 CUDNN_MAJOR);
        if (!dlopen(path, RTLD_NOW | RTLD_LOCAL)) return false;
    }
#endif
    return true;
}

static bool is_cudnn_whole()
{
    static const bool is_whole = find_cudnn_parts();
    return is_whole;
}

static bool start_cudnn(kernel_session *s)
{
    if (s->cudnn) return is_sound(s);
    cudnn_state *c = s->cudnn = new (std::nothrow) cudnn_state{};
    if (!c) return fail(s, "cuDNN", "out of memory");
    TRY(s, cudnnCreate(&c->handle));
    TRY(s, cudnnSetStream(c->handle, s->stream));
    TRY(s, cudnnCreateDropoutDescriptor(&c->no_dropout));
    TRY(s, cudnnSetDropoutDescriptor(c->no_dropout, c->handle, 0, nullptr, 0, 0));
    TRY(s, cudnnCreateRNNDescriptor(&c->layer));
    for (cudnnRNNDataDescriptor_t *data : {&c->inputs, &c->outputs})
        TRY(s, cudnnCreateRNNDataDescriptor(data));
    for (cudnnTensorDescriptor_t *tensor : {&c->state, &c->matrix, &c->bias})
        TRY(s, cudnnCreateTensorDescriptor(tensor));
    return is_sound(s);
}

static void end_cudnn(kernel_session *s)
{
    const cudnn_state *c = s->cudnn;
    if (!c) return;
    ALWAYS(s, cudaStreamSynchronize(s->stream));
    for (cudnnTensorDescriptor_t tensor : {c->state, c->matrix, c->bias})
        if (tensor) ALWAYS(s, cudnnDestroyTensorDescriptor(tensor));
    for (cudnnRNNDataDescriptor_t data : {c->inputs, c->outputs})
        if (data) ALWAYS(s, cudnnDestroyRNNDataDescriptor(data));
    if (c->layer) ALWAYS(s, cudnnDestroyRNNDescriptor(c->layer));
    if (c->no_dropout) ALWAYS(s, cudnnDestroyDropoutDescriptor(c->no_dropout));
    if (c->handle) ALWAYS(s, cudnnDestroy(c->handle));
    delete[] c->lengths;
    delete c;
}

static int64_t longest_of(const sequence_batch &sequences)
{
    int64_t longest = 0;
    for (int64_t i = 0; i < sequences.count; i++)
        if (sequences.host_starts[i + 1] - sequences.host_starts[i] > longest)
            longest = sequences.host_starts[i + 1] - sequences.host_starts[i];
    return longest;
}

static bool suits_cudnn(const kernel_session *s, const recurrence &r)
{
    int64_t longest = longest_of(r.sequences);
    return r.is_training && s->mode != PLUGIN_OWN_LSTM &&
           (r.width > ON_CHIP_WIDTH || s->mode == PLUGIN_CUDNN_LSTM) &&
           longest <= LONGEST_CUDNN_SEQUENCE &&
           longest * r.sequences.count * GATES * r.width <= INT32_MAX && is_cudnn_whole();
}

/* In the session's scratch. Each sequence is padded to `longest` rows. */
struct cudnn_buffers {
    int64_t longest;
    int32_t *lengths;
    float *x, *y, *dx, *dy;
    void *weights, *work, *reserve;
    size_t weight_bytes, work_bytes, reserve_bytes;
};

static bool describe_layer(kernel_session *s, const recurrence &r, int longest)
{
    cudnn_state *c = s->cudnn;
    int count = (int)r.sequences.count, width = (int)r.width;
    if (count > c->capacity) {
        delete[] c->lengths;
        c->lengths = new (std::nothrow) int32_t[(size_t)count];
        c->capacity = c->lengths ? count : 0;
        if (!c->lengths) return fail(s, "cuDNN", "out of memory");
    }
    for (int i = 0; i < count; i++)
        c->lengths[i] = r.sequences.host_starts[i + 1] - r.sequences.host_starts[i];
    TRY(s, cudnnSetRNNDescriptor_v8(
               c->layer, CUDNN_RNN_ALGO_STANDARD, CUDNN_LSTM, CUDNN_RNN_NO_BIAS,
               CUDNN_UNIDIRECTIONAL, CUDNN_LINEAR_INPUT, CUDNN_DATA_FLOAT, CUDNN_DATA_FLOAT,
               s->mode == PLUGIN_TF32 ? CUDNN_DEFAULT_MATH : CUDNN_FMA_MATH, GATES * width, width,
               width, 1, c->no_dropout, CUDNN_RNN_PADDED_IO_ENABLED));
    float padding = 0;
    TRY(s, cudnnSetRNNDataDescriptor(c->inputs, CUDNN_DATA_FLOAT,
                                     CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED, longest, count,
                                     GATES * width, c->lengths, &padding));
    TRY(s, cudnnSetRNNDataDescriptor(c->outputs, CUDNN_DATA_FLOAT,
                                     CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED, longest, count,
                                     width, c->lengths, &padding));
    const int sizes[] = {1, count, width}, strides[] = {count * width, width, 1};
    return TRY(s, cudnnSetTensorNdDescriptor(c->state, CUDNN_DATA_FLOAT, 3, sizes, strides));
}

static bool place_buffers(kernel_session *s, const recurrence &r, cudnnForwardMode_t mode,
                          cudnn_buffers *b)
{
    const cudnn_state *c = s->cudnn;
    TRY(s, cudnnGetRNNWeightSpaceSize(c->handle, c->layer, &b->weight_bytes));
    TRY(s, cudnnGetRNNTempSpaceSizes(c->handle, c->layer, mode, c->inputs, &b->work_bytes,
                                     &b->reserve_bytes));
    size_t states = (size_t)(r.sequences.count * b->longest * r.width) * sizeof(float);
    size_t gradients = mode == CUDNN_FWD_MODE_TRAINING ? states : 0, total = 0;
    const size_t sizes[] = {(size_t)r.sequences.count * sizeof(int32_t),
                            GATES * states,
                            states,
                            GATES * gradients,
                            gradients,
                            b->weight_bytes,
                            b->work_bytes,
                            b->reserve_bytes};
    for (size_t size : sizes) total += size + CUDNN_ALIGNMENT;
    char *next = (char *)scratch(s, total);
    if (!is_sound(s)) return false;
    void *places[sizeof sizes / sizeof *sizes];
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        places[i] = sizes[i] ? next : nullptr;
        next += (sizes[i] + CUDNN_ALIGNMENT - 1) / CUDNN_ALIGNMENT * CUDNN_ALIGNMENT;
    }
    *b = {b->longest,         (int32_t *)places[0], (float *)places[1], (float *)places[2],
          (float *)places[3], (float *)places[4],   places[5],          places[6],
          places[7],          b->weight_bytes,      b->work_bytes,      b->reserve_bytes};
    return true;
}

/* cuDNN's matrices are units x inputs: first each gate's for the input, then each one's for the
 * state. */
static __global__ void cudnn_matrix_kernel(float *matrix, const float *weight, int64_t width,
                                           int64_t which)
{
    int64_t inputs = which < GATES ? GATES * width : width, first = which % GATES * width;
    FOR_EACH (i, width * inputs) {
        int64_t column = first + i / inputs, k = i % inputs;
        matrix[i] = which < GATES ? (float)(k == column) : weight[k * GATES * width + column];
    }
}

static __global__ void pad_kernel(recurrence r, cudnn_buffers b)
{
    FOR_EACH_ROW (padded, r.sequences.count * b.longest) {
        int64_t sequence = padded / b.longest,
                row = r.sequences.starts[sequence] + padded % b.longest;
        int64_t stop = r.sequences.starts[sequence + 1], gates = GATES * r.width;
        FOR_EACH_IN_ROW (j, gates)
            b.x[padded * gates + j] =
                row < stop ? r.gates[row * gates + j] + r.biases[0][j] + r.biases[1][j] : 0;
        FOR_EACH_IN_ROW (j, b.dy ? r.width : 0)
            b.dy[padded * r.width + j] =
                (row < stop && r.states_gradient ? r.states_gradient[row * r.width + j] : 0) +
                (row + 1 == stop && r.last_gradient ? r.last_gradient[sequence * r.width + j] : 0);
    }
}

static __global__ void unpad_kernel(recurrence r, cudnn_buffers b)
{
    FOR_EACH_ROW (padded, r.sequences.count * b.longest) {
        int64_t sequence = padded / b.longest, step = padded % b.longest, width = r.width;
        int64_t row = r.sequences.starts[sequence] + step, stop = r.sequences.starts[sequence + 1];
        if (row >= stop) continue;
        FOR_EACH_IN_ROW (j, b.dx ? GATES * width : 0)
            r.gates[row * GATES * width + j] = b.dx[padded * GATES * width + j];
        FOR_EACH_IN_ROW (j, width) {
            if (b.dx) {
                r.cells[row * width + j] = step ? r.states[(row - 1) * width + j] : 0;
                continue;
            }
            r.states[row * width + j] = b.y[padded * width + j];
            if (row + 1 == stop) r.last[sequence * width + j] = b.y[padded * width + j];
        }
    }
}

static void cudnn_lstm(kernel_session *s, const recurrence &r, bool backward)
{
    cudnnForwardMode_t mode = backward ? CUDNN_FWD_MODE_TRAINING : CUDNN_FWD_MODE_INFERENCE;
    cudnn_buffers b = {};
    b.longest = longest_of(r.sequences);
    if (!start_cudnn(s) || !describe_layer(s, r, (int)b.longest) || !place_buffers(s, r, mode, &b))
        return;
    const cudnn_state *c = s->cudnn;
    int64_t padded_rows = r.sequences.count * b.longest;
    upload(s, b.lengths, c->lengths, (size_t)r.sequences.count * sizeof *c->lengths);
    TRY(s, cudaMemsetAsync(b.weights, 0, b.weight_bytes, s->stream));
    for (int which = 0; which < 2 * GATES; which++) {
        void *matrix = nullptr, *bias = nullptr;
        TRY(s, cudnnGetRNNWeightParams(c->handle, c->layer, 0, b.weight_bytes, b.weights, which,
                                       c->matrix, &matrix, c->bias, &bias));
        launch_each(s, cudnn_matrix_kernel, GATES * r.width * r.width, (float *)matrix, r.weight,
                    r.width, (int64_t)which);
    }
    launch_rows(s, pad_kernel, padded_rows, on_device(r), b);
    TRY(s, cudnnRNNForward(c->handle, c->layer, mode, b.lengths, c->inputs, b.x, c->outputs, b.y,
                           c->state, nullptr, nullptr, c->state, nullptr, nullptr, b.weight_bytes,
                           b.weights, b.work_bytes, b.work, b.reserve_bytes, b.reserve));
    if (backward)
        TRY(s, cudnnRNNBackwardData_v8(
                   c->handle, c->layer, b.lengths, c->outputs, b.y, b.dy, c->inputs, b.dx, c->state,
                   nullptr, nullptr, nullptr, c->state, nullptr, nullptr, nullptr, b.weight_bytes,
                   b.weights, b.work_bytes, b.work, b.reserve_bytes, b.reserve));
    launch_rows(s, unpad_kernel, padded_rows, on_device(r), b);
}
