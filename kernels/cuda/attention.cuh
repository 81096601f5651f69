/* Attention. A thread keeps one token of one head in registers, padded to `Width`, and passes over
 * the other tokens, which its neighbours read at the same time. */
#pragma once

#include "launch.cuh"

template <int Width> struct head_vector {
    float at[Width];

    __device__ __forceinline__ void add(float factor, const float *row, int width)
    {
#pragma unroll
        for (int e = 0; e < Width; e++)
            if (e < width) at[e] += factor * row[e];
    }

    __device__ __forceinline__ void scale(float factor)
    {
#pragma unroll
        for (int e = 0; e < Width; e++) at[e] *= factor;
    }

    __device__ __forceinline__ float dot(const float *row, int width) const
    {
        float sum = 0;
#pragma unroll
        for (int e = 0; e < Width; e++)
            if (e < width) sum += at[e] * row[e];
        return sum;
    }

    __device__ __forceinline__ void store(float *row, float factor, int width) const
    {
#pragma unroll
        for (int e = 0; e < Width; e++)
            if (e < width) row[e] = factor * at[e];
    }
};

static __device__ __forceinline__ float plain_dot(const float *a, const float *b, int width)
{
    float sum = 0;
#pragma unroll 4
    for (int e = 0; e < width; e++) sum += a[e] * b[e];
    return sum;
}

static __device__ __forceinline__ float bias_of(const attention &a, const attention_unit &u,
                                                int64_t query, int64_t key)
{
    return a.bias ? a.bias[u.bias + key * a.groups.length + query] : 0;
}

template <int Width>
static __global__ void __launch_bounds__(BLOCK, 1) attend_kernel(attention a, int64_t tokens)
{
    const int width = (int)a.head_width;
    FOR_EACH (i, tokens) {
        const attention_unit u = attention_locate(&a, i / a.groups.length);
        const int64_t query = i % a.groups.length;
        head_vector<Width> q = {}, y = {};
        q.add(u.scale, a.x + u.x + query * u.x_step, width);
        float top = -INFINITY, sum = 0;
        for (int64_t key = 0; key < a.groups.length; key++) {
            const float *k = a.x + u.x + key * u.x_step + u.width;
            float score = q.dot(k, width) + bias_of(a, u, query, key);
            if (score > top) {
                float rescaling = expf(top - score);
                y.scale(rescaling);
                sum *= rescaling;
                top = score;
            }
            float share = expf(score - top);
            sum += share;
            y.add(share, k + u.width, width);
        }
        y.store(a.y + u.y + query * u.y_step, 1 / sum, width);
        a.log_sums[i] = top + logf(sum);
    }
}

static __global__ void pulls_kernel(attention a, int64_t tokens)
{
    FOR_EACH (i, tokens) {
        const attention_unit u = attention_locate(&a, i / a.groups.length);
        int64_t at = u.y + i % a.groups.length * u.y_step;
        a.pulls[i] = plain_dot(a.y_gradient + at, a.y + at, (int)a.head_width);
    }
}

/* The derivative by a score is its share times this. */
static __device__ __forceinline__ float excess_of(const attention &a, const attention_unit &u,
                                                  int64_t unit, int64_t query, int64_t key)
{
    return plain_dot(a.y_gradient + u.y + query * u.y_step,
                     a.x + u.x + key * u.x_step + 2 * u.width, (int)a.head_width) -
           a.pulls[unit * a.groups.length + query];
}

enum attention_part { OF_QUERIES, OF_KEYS, OF_VALUES, ATTENTION_PARTS };

/* Each of the three gradients has its own blocks, so that no two threads add to one number. */
template <int Width>
static __global__ void __launch_bounds__(BLOCK, 1)
    attend_backward_kernel(attention a, int64_t tokens)
{
    const int width = (int)a.head_width;
    const bool is_query = blockIdx.y == OF_QUERIES, is_value = blockIdx.y == OF_VALUES;
    FOR_EACH (i, tokens) {
        const int64_t unit = i / a.groups.length, token = i % a.groups.length;
        const attention_unit u = attention_locate(&a, unit);
        head_vector<Width> own = {}, gradient = {};
        own.add(u.scale, a.x + u.x + token * u.x_step + (is_query ? 0 : u.width), width);
        for (int64_t other = 0; other < a.groups.length; other++) {
            const int64_t query = is_query ? token : other, key = is_query ? other : token;
            const float *row = a.x + u.x + other * u.x_step + (is_query ? u.width : 0);
            float share = expf(own.dot(row, width) + bias_of(a, u, query, key) -
                               a.log_sums[unit * a.groups.length + query]);
            gradient.add(is_value ? share : u.scale * share * excess_of(a, u, unit, query, key),
                         is_value ? a.y_gradient + u.y + query * u.y_step : row, width);
        }
        gradient.store(a.x_gradient + u.x + token * u.x_step + blockIdx.y * u.width, 1, width);
    }
}

static __global__ void bias_gradient_kernel(attention a)
{
    const int64_t length = a.groups.length;
    FOR_EACH (i, a.heads * length * length) {
        const int64_t query = i % length, key = i / length % length;
        float sum = 0;
        for (int64_t unit = i / (length * length); unit < a.groups.count * a.heads;
             unit += a.heads) {
            const attention_unit u = attention_locate(&a, unit);
            float score =
                u.scale * plain_dot(a.x + u.x + query * u.x_step,
                                    a.x + u.x + key * u.x_step + u.width, (int)a.head_width);
            sum += expf(score + a.bias[i] - a.log_sums[unit * length + query]) *
                   excess_of(a, u, unit, query, key);
        }
        a.bias_gradient[i] += sum;
    }
}

template <int Width>
static void attend_within(kernel_session *s, const attention &a, int64_t tokens)
{
    if (!a.y_gradient) return launch_each(s, attend_kernel<Width>, tokens, a, tokens);
    launch_each(s, pulls_kernel, tokens, a, tokens);
    launch(s, attend_backward_kernel<Width>, least(parts(tokens, BLOCK), MOST_BLOCKS),
           ATTENTION_PARTS, BLOCK, a, tokens);
    if (a.bias_gradient)
        launch_each(s, bias_gradient_kernel, a.heads * a.groups.length * a.groups.length, a);
}

static void attend(kernel_session *s, const attention *a, int64_t, int64_t units)
{
    auto *run = a->head_width <= 8    ? attend_within<8>
                : a->head_width <= 32 ? attend_within<32>
                                      : attend_within<ATTENTION_MAX_HEAD_WIDTH>;
    run(s, *a, units * a->groups.length);
}
