/* The part of cuDNN that the plugin uses: one LSTM layer without biases, on padded sequences. */
#pragma once

#include "cuda_runtime.h"

enum cudnnStatus_t { CUDNN_STATUS_SUCCESS, CUDNN_STATUS_BAD_PARAM };
enum cudnnRNNAlgo_t { CUDNN_RNN_ALGO_STANDARD };
enum cudnnRNNMode_t { CUDNN_LSTM };
enum cudnnRNNBiasMode_t { CUDNN_RNN_NO_BIAS };
enum cudnnDirectionMode_t { CUDNN_UNIDIRECTIONAL };
enum cudnnRNNInputMode_t { CUDNN_LINEAR_INPUT };
enum cudnnDataType_t { CUDNN_DATA_FLOAT };
enum cudnnMathType_t { CUDNN_DEFAULT_MATH, CUDNN_FMA_MATH };
enum cudnnRNNDataLayout_t { CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED };
enum cudnnForwardMode_t { CUDNN_FWD_MODE_INFERENCE, CUDNN_FWD_MODE_TRAINING };
enum { CUDNN_RNN_PADDED_IO_ENABLED = 1 };

using cudnnHandle_t = struct emulated_cudnn *;
using cudnnDropoutDescriptor_t = struct emulated_dropout *;
using cudnnRNNDescriptor_t = struct emulated_layer *;
using cudnnRNNDataDescriptor_t = struct emulated_sequences *;
using cudnnTensorDescriptor_t = struct emulated_tensor *;

const char *cudnnGetErrorString(cudnnStatus_t status);
cudnnStatus_t cudnnCreate(cudnnHandle_t *made);
cudnnStatus_t cudnnCreateDropoutDescriptor(cudnnDropoutDescriptor_t *made);
cudnnStatus_t cudnnCreateRNNDescriptor(cudnnRNNDescriptor_t *made);
cudnnStatus_t cudnnCreateRNNDataDescriptor(cudnnRNNDataDescriptor_t *made);
cudnnStatus_t cudnnCreateTensorDescriptor(cudnnTensorDescriptor_t *made);
cudnnStatus_t cudnnDestroy(cudnnHandle_t old);
cudnnStatus_t cudnnDestroyDropoutDescriptor(cudnnDropoutDescriptor_t old);
cudnnStatus_t cudnnDestroyRNNDescriptor(cudnnRNNDescriptor_t old);
cudnnStatus_t cudnnDestroyRNNDataDescriptor(cudnnRNNDataDescriptor_t old);
cudnnStatus_t cudnnDestroyTensorDescriptor(cudnnTensorDescriptor_t old);
cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream);
cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t, cudnnHandle_t, float rate, void *,
                                        size_t, unsigned long long);
cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t, int axes,
                                         const int *sizes, const int *strides);
cudnnStatus_t cudnnSetRNNDescriptor_v8(cudnnRNNDescriptor_t layer, cudnnRNNAlgo_t, cudnnRNNMode_t,
                                       cudnnRNNBiasMode_t, cudnnDirectionMode_t,
                                       cudnnRNNInputMode_t, cudnnDataType_t, cudnnDataType_t,
                                       cudnnMathType_t, int32_t inputs, int32_t width,
                                       int32_t projected, int32_t layers, cudnnDropoutDescriptor_t,
                                       uint32_t flags);
cudnnStatus_t cudnnSetRNNDataDescriptor(cudnnRNNDataDescriptor_t data, cudnnDataType_t,
                                        cudnnRNNDataLayout_t, int longest, int count, int columns,
                                        const int *lengths, void *);
cudnnStatus_t cudnnGetRNNWeightSpaceSize(cudnnHandle_t, cudnnRNNDescriptor_t layer, size_t *bytes);
cudnnStatus_t cudnnGetRNNTempSpaceSizes(cudnnHandle_t, cudnnRNNDescriptor_t layer,
                                        cudnnForwardMode_t mode, cudnnRNNDataDescriptor_t data,
                                        size_t *work, size_t *reserve);
cudnnStatus_t cudnnGetRNNWeightParams(cudnnHandle_t, cudnnRNNDescriptor_t layer, int32_t level,
                                      size_t bytes, const void *weights, int32_t which,
                                      cudnnTensorDescriptor_t, void **matrix,
                                      cudnnTensorDescriptor_t, void **bias);
cudnnStatus_t cudnnRNNForward(cudnnHandle_t handle, cudnnRNNDescriptor_t layer,
                              cudnnForwardMode_t mode, const int32_t *lengths,
                              cudnnRNNDataDescriptor_t inputs, const void *x,
                              cudnnRNNDataDescriptor_t outputs, void *y,
                              cudnnTensorDescriptor_t state, const void *, void *,
                              cudnnTensorDescriptor_t, const void *, void *, size_t weight_bytes,
                              const void *weights, size_t work_bytes, void *work,
                              size_t reserve_bytes, void *reserve);
cudnnStatus_t cudnnRNNBackwardData_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t layer,
                                      const int32_t *lengths, cudnnRNNDataDescriptor_t outputs,
                                      const void *, const void *dy, cudnnRNNDataDescriptor_t inputs,
                                      void *dx, cudnnTensorDescriptor_t state, const void *,
                                      const void *, void *, cudnnTensorDescriptor_t, const void *,
                                      const void *, void *, size_t weight_bytes,
                                      const void *weights, size_t, void *, size_t reserve_bytes,
                                      void *reserve);
