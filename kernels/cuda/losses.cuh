/* The heads' losses, each with its gradient. */
#pragma once

#include "launch.cuh"

static __global__ void huber_kernel(float *losses, float *gradient, const float *outputs,
                                    const float *targets, int64_t rows, int64_t columns,
                                    float delta, float weight)
{
    FOR_EACH (row, rows) {
        float loss = 0;
        for (int64_t i = row * columns; i < (row + 1) * columns; i++) {
            float error = outputs[i] - targets[i];
            float slope = fabsf(error) > delta ? copysignf(delta, error) : error;
            loss += slope * (error - slope / 2);
            if (gradient) gradient[i] = weight * slope / (float)columns;
        }
        losses[row] = loss / (float)columns;
    }
}

static void huber_loss(kernel_session *s, float *losses, float *gradient, const float *outputs,
                       const float *targets, int64_t rows, int64_t columns, float delta,
                       float weight)
{
    launch_each(s, huber_kernel, rows, losses, gradient, outputs, targets, rows, columns, delta,
                weight);
}

static __global__ void class_kernel(float *losses, float *gradient, const float *logits,
                                    const float *targets, int64_t rows, int64_t columns,
                                    float weight)
{
    FOR_EACH (row, rows) {
        int64_t first = row * columns, end = first + columns,
                target = first + (int64_t)targets[row];
        float top = logits[first], sum = 0;
        for (int64_t i = first; i < end; i++) top = fmaxf(top, logits[i]);
        for (int64_t i = first; i < end; i++) sum += expf(logits[i] - top);
        losses[row] = top + logf(sum) - logits[target];
        for (int64_t i = first; gradient && i < end; i++)
            gradient[i] = weight * (expf(logits[i] - top) / sum - (i == target ? 1.0F : 0.0F));
    }
}

static void class_loss(kernel_session *s, float *losses, float *gradient, const float *logits,
                       const float *targets, int64_t rows, int64_t columns, float weight)
{
    launch_each(s, class_kernel, rows, losses, gradient, logits, targets, rows, columns, weight);
}

/* A component's log density. Unless `gradient` is NULL, it gets `share` x the derivative of the
 * negative of that, by all but the logit. */
static __device__ float component_density(const float *component, const float *target,
                                          int dimensions, float share, float *gradient)
{
    const float *mean = component + 1, *log_precision = mean + dimensions;
    float density = 0;
    for (int i = 0, coupling = 1 + 2 * dimensions; i < dimensions; coupling += i++) {
        float precision = expf(fminf(log_precision[i], 80)), z = target[i] - mean[i];
        for (int j = 0; j < i; j++) z += component[coupling + j] * (target[j] - mean[j]);
        z *= precision;
        density += log_precision[i] - 0.5F * z * z - 0.91893853F;
        if (!gradient) continue;
        float pull = share * z * precision;
        gradient[1 + dimensions + i] = share * (z * z - 1);
        gradient[1 + i] = -pull;
        for (int j = 0; j < i; j++) {
            gradient[coupling + j] = pull * (target[j] - mean[j]);
            gradient[1 + j] -= pull * component[coupling + j];
        }
    }
    return density;
}

static __device__ float warp_log_sum(float x)
{
    float top = warp_maximum(x);
    return top + logf(warp_sum(expf(x - top)));
}

static_assert((int)MIXTURE_MAX_COMPONENTS <= (int)WARP, "a lane for each component");

static __global__ void mixture_kernel(float *losses, float *gradient, const float *outputs,
                                      const float *targets, int64_t rows, mixture_shape shape,
                                      float weight)
{
    int64_t width = mixture_component_width(shape), lane = threadIdx.x % WARP;
    bool is_used = lane < shape.components;
    FOR_EACH_ROW (row, rows) {
        const float *target = targets + row * shape.dimensions;
        int64_t at = (row * shape.components + lane) * width;
        float logit = is_used ? outputs[at] : -INFINITY, joint = logit;
        if (is_used)
            joint += component_density(outputs + at, target, (int)shape.dimensions, 0, nullptr);
        float all_logits = warp_log_sum(logit), all_joints = warp_log_sum(joint);
        if (lane == 0) losses[row] = all_logits - all_joints;
        if (!is_used || !gradient) continue;
        float share = expf(joint - all_joints);
        /* An unused component may have drifted until its derivatives overflow. */
        for (int64_t i = 1; share == 0 && i < width; i++) gradient[at + i] = 0;
        if (share != 0)
            component_density(outputs + at, target, (int)shape.dimensions, weight * share,
                              gradient + at);
        gradient[at] = weight * (expf(logit - all_logits) - share);
    }
}

static void mixture_loss(kernel_session *s, float *losses, float *gradient, const float *outputs,
                         const float *targets, int64_t rows, mixture_shape shape, float weight)
{
    launch_rows(s, mixture_kernel, rows, losses, gradient, outputs, targets, rows, shape, weight);
}
