/* The LSTM as cuDNN's reference defines it. Its matrices lie in an order of our own, since a caller
 * must ask where each is. */
#include "cudnn.h"

#include <algorithm>
#include <vector>

struct emulated_cudnn {
    cudaStream_t stream;
};
struct emulated_dropout {
};
struct emulated_tensor {
    int count, width;
};
struct emulated_sequences {
    int64_t longest, columns;
    std::vector<int> lengths;

    size_t bytes() const
    {
        return size_t(longest * columns) * lengths.size() * sizeof(float);
    }
};
struct emulated_layer {
    int64_t inputs, width;

    size_t bytes() const
    {
        return size_t(4 * width * (inputs + width)) * sizeof(float);
    }
    int64_t offset(int64_t which) const
    {
        return (3 - which % 4) * width * (inputs + width) + (which < 4) * width * width;
    }
};

namespace
{

enum : int64_t {
    INPUT,
    FORGET,
    CANDIDATE,
    OUTPUT,
    CELL,
    SAVED_VALUES
}; /* for each unit and step */

cudnnStatus_t outcome(bool fails)
{
    return machine::api_call().fails || fails ? CUDNN_STATUS_BAD_PARAM : CUDNN_STATUS_SUCCESS;
}

template <class Object> cudnnStatus_t create(Object **made)
{
    machine::api_call call;
    if (call.fails || emulator.breaks_cudnn) return CUDNN_STATUS_BAD_PARAM;
    *made = machine::create<Object>();
    return CUDNN_STATUS_SUCCESS;
}

template <class Object> cudnnStatus_t destroy(Object *old)
{
    machine::api_call call;
    machine::destroy(old);
    return call.fails ? CUDNN_STATUS_BAD_PARAM : CUDNN_STATUS_SUCCESS;
}

struct pass {
    emulated_layer layer;
    emulated_sequences inputs;
    const int32_t *lengths;
    const float *weights;
    float *saved;

    bool has_lengths() const
    {
        return std::equal(inputs.lengths.begin(), inputs.lengths.end(), lengths) ||
               machine::fault("cuDNN's lengths on the device differ from the descriptor's");
    }
    void forward(const float *x, float *y, int64_t first, int64_t stop) const;
    void backward(const float *dy, float *dx, int64_t first, int64_t stop) const;
};

void pass::forward(const float *x, float *y, int64_t first, int64_t stop) const
{
    for (int64_t row = first, width = layer.width; row < stop; row++) {
        for (int64_t j = 0; j < width; j++) {
            float *unit = saved + (row * width + j) * SAVED_VALUES;
            for (int64_t gate = 0; gate < CELL; gate++) {
                double sum = 0;
                for (int64_t k = 0; k < layer.inputs; k++)
                    sum += weights[layer.offset(gate) + j * layer.inputs + k] *
                           x[row * layer.inputs + k];
                for (int64_t k = 0; row > first && k < width; k++)
                    sum +=
                        weights[layer.offset(4 + gate) + j * width + k] * y[(row - 1) * width + k];
                unit[gate] = float(gate == CANDIDATE ? tanh(sum) : 1 / (1 + exp(-sum)));
            }
            unit[CELL] = unit[INPUT] * unit[CANDIDATE] +
                         (row > first ? unit[FORGET] * unit[CELL - width * SAVED_VALUES] : 0);
            y[row * width + j] = unit[OUTPUT] * tanhf(unit[CELL]);
        }
    }
}

void pass::backward(const float *dy, float *dx, int64_t first, int64_t stop) const
{
    const int64_t width = layer.width;
    std::vector<float> space(size_t(3 * width));
    float *by_cell = space.data(), *from_later = by_cell + width, *to_earlier = from_later + width;
    for (int64_t row = stop - 1; row >= first; row--, std::swap(from_later, to_earlier)) {
        std::fill_n(to_earlier, width, 0);
        std::fill_n(dx + row * layer.inputs, layer.inputs, 0);
        for (int64_t j = 0; j < width; j++) {
            const float *unit = saved + (row * width + j) * SAVED_VALUES;
            float by_state = dy[row * width + j] + from_later[j], squashed = tanhf(unit[CELL]);
            by_cell[j] += by_state * unit[OUTPUT] * (1 - squashed * squashed);
            const float by_gate[] = {by_cell[j] * unit[CANDIDATE],
                                     row > first ? by_cell[j] * unit[CELL - width * SAVED_VALUES]
                                                 : 0,
                                     by_cell[j] * unit[INPUT], by_state * squashed};
            by_cell[j] *= unit[FORGET];
            for (int64_t gate = 0; gate < CELL; gate++) {
                float delta = by_gate[gate] * (1 - unit[gate]) *
                              (gate == CANDIDATE ? 1 + unit[gate] : unit[gate]);
                for (int64_t k = 0; k < layer.inputs; k++)
                    dx[row * layer.inputs + k] +=
                        delta * weights[layer.offset(gate) + j * layer.inputs + k];
                for (int64_t k = 0; k < width; k++)
                    to_earlier[k] += delta * weights[layer.offset(4 + gate) + j * width + k];
            }
        }
    }
}

/* `space` is the reserve in training, and otherwise the workspace. */
template <class Step>
cudnnStatus_t queue_pass(cudnnHandle_t handle, const pass &p, const emulated_sequences &outputs,
                         const void *x, const void *y, const emulated_tensor &state,
                         size_t weight_bytes, size_t space_bytes, Step step)
{
    machine::api_call call;
    const size_t count = p.inputs.lengths.size();
    if (call.fails || !handle->stream || p.inputs.columns != p.layer.inputs ||
        outputs.columns != p.layer.width || outputs.lengths != p.inputs.lengths ||
        size_t(state.count) != count || state.width != p.layer.width ||
        weight_bytes < p.layer.bytes() || space_bytes < SAVED_VALUES * outputs.bytes() ||
        !machine::require_device(x, p.inputs.bytes()) ||
        !machine::require_device(y, outputs.bytes()) ||
        !machine::require_device(p.weights, weight_bytes) ||
        !machine::require_device(p.saved, space_bytes) ||
        !machine::require_device(p.lengths, count * sizeof *p.lengths))
        return CUDNN_STATUS_BAD_PARAM;
    emulator.cudnn_passes++;
    machine::enqueue(handle->stream, [=] {
        if (!p.has_lengths()) return false;
        for (int64_t i = 0; i < int64_t(count); i++)
            step(p, i * p.inputs.longest, i * p.inputs.longest + p.lengths[i]);
        return true;
    });
    return CUDNN_STATUS_SUCCESS;
}

} // namespace

const char *cudnnGetErrorString(cudnnStatus_t)
{
    return "CUDNN_STATUS_BAD_PARAM";
}

#define LIFE_OF(kind, type)                                                                        \
    cudnnStatus_t cudnnCreate##kind(std::add_pointer_t<type> made)                                 \
    {                                                                                              \
        return create(made);                                                                       \
    }                                                                                              \
    cudnnStatus_t cudnnDestroy##kind(type old)                                                     \
    {                                                                                              \
        return destroy(old);                                                                       \
    }

LIFE_OF(, cudnnHandle_t)
LIFE_OF(DropoutDescriptor, cudnnDropoutDescriptor_t)
LIFE_OF(RNNDescriptor, cudnnRNNDescriptor_t)
LIFE_OF(RNNDataDescriptor, cudnnRNNDataDescriptor_t)
LIFE_OF(TensorDescriptor, cudnnTensorDescriptor_t)

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream)
{
    handle->stream = stream;
    return outcome(false);
}

cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t, cudnnHandle_t, float rate, void *,
                                        size_t, unsigned long long)
{
    return outcome(rate != 0);
}

cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t, int axes,
                                         const int *sizes, const int *strides)
{
    *tensor = {sizes[1], sizes[2]};
    return outcome(axes != 3 || sizes[0] != 1 || strides[0] != sizes[1] * sizes[2] ||
                   strides[1] != sizes[2] || strides[2] != 1);
}

cudnnStatus_t cudnnSetRNNDescriptor_v8(cudnnRNNDescriptor_t layer, cudnnRNNAlgo_t, cudnnRNNMode_t,
                                       cudnnRNNBiasMode_t, cudnnDirectionMode_t,
                                       cudnnRNNInputMode_t, cudnnDataType_t, cudnnDataType_t,
                                       cudnnMathType_t, int32_t inputs, int32_t width,
                                       int32_t projected, int32_t layers, cudnnDropoutDescriptor_t,
                                       uint32_t flags)
{
    *layer = {inputs, width};
    return outcome(projected != width || layers != 1 || flags != CUDNN_RNN_PADDED_IO_ENABLED);
}

cudnnStatus_t cudnnSetRNNDataDescriptor(cudnnRNNDataDescriptor_t data, cudnnDataType_t,
                                        cudnnRNNDataLayout_t, int longest, int count, int columns,
                                        const int *lengths, void *)
{
    *data = {longest, columns, {lengths, lengths + count}};
    return outcome(longest > 65535 || *std::max_element(lengths, lengths + count) > longest);
}

cudnnStatus_t cudnnGetRNNWeightSpaceSize(cudnnHandle_t, cudnnRNNDescriptor_t layer, size_t *bytes)
{
    *bytes = layer->bytes();
    return outcome(false);
}

cudnnStatus_t cudnnGetRNNTempSpaceSizes(cudnnHandle_t, cudnnRNNDescriptor_t layer,
                                        cudnnForwardMode_t mode, cudnnRNNDataDescriptor_t data,
                                        size_t *work, size_t *reserve)
{
    *work = SAVED_VALUES * data->bytes() / size_t(data->columns) * size_t(layer->width);
    *reserve = mode == CUDNN_FWD_MODE_TRAINING ? *work : 0;
    return outcome(false);
}

cudnnStatus_t cudnnGetRNNWeightParams(cudnnHandle_t, cudnnRNNDescriptor_t layer, int32_t level,
                                      size_t bytes, const void *weights, int32_t which,
                                      cudnnTensorDescriptor_t, void **matrix,
                                      cudnnTensorDescriptor_t, void **bias)
{
    *matrix = static_cast<float *>(const_cast<void *>(weights)) + layer->offset(which);
    *bias = nullptr;
    return outcome(level != 0 || which >= 8 || bytes < layer->bytes());
}

cudnnStatus_t cudnnRNNForward(cudnnHandle_t handle, cudnnRNNDescriptor_t layer,
                              cudnnForwardMode_t mode, const int32_t *lengths,
                              cudnnRNNDataDescriptor_t inputs, const void *x,
                              cudnnRNNDataDescriptor_t outputs, void *y,
                              cudnnTensorDescriptor_t state, const void *, void *,
                              cudnnTensorDescriptor_t, const void *, void *, size_t weight_bytes,
                              const void *weights, size_t work_bytes, void *work,
                              size_t reserve_bytes, void *reserve)
{
    bool trains = mode == CUDNN_FWD_MODE_TRAINING;
    return queue_pass(handle,
                      {*layer, *inputs, lengths, static_cast<const float *>(weights),
                       static_cast<float *>(trains ? reserve : work)},
                      *outputs, x, y, *state, weight_bytes, trains ? reserve_bytes : work_bytes,
                      [=](const pass &p, int64_t first, int64_t stop) {
                          p.forward(static_cast<const float *>(x), static_cast<float *>(y), first,
                                    stop);
                      });
}

cudnnStatus_t cudnnRNNBackwardData_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t layer,
                                      const int32_t *lengths, cudnnRNNDataDescriptor_t outputs,
                                      const void *, const void *dy, cudnnRNNDataDescriptor_t inputs,
                                      void *dx, cudnnTensorDescriptor_t state, const void *,
                                      const void *, void *, cudnnTensorDescriptor_t, const void *,
                                      const void *, void *, size_t weight_bytes,
                                      const void *weights, size_t, void *, size_t reserve_bytes,
                                      void *reserve)
{
    return queue_pass(handle,
                      {*layer, *inputs, lengths, static_cast<const float *>(weights),
                       static_cast<float *>(reserve)},
                      *outputs, dx, dy, *state, weight_bytes, reserve_bytes,
                      [=](const pass &p, int64_t first, int64_t stop) {
                          p.backward(static_cast<const float *>(dy), static_cast<float *>(dx),
                                     first, stop);
                      });
}
