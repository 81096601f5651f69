/* Vectors of the widest kind that this file is being compiled for. The sources that include it are
 * compiled once for each instruction set, with VARIANT naming it. */
#ifndef PHYLONN_KERNELS_CPU_VECTOR_H
#define PHYLONN_KERNELS_CPU_VECTOR_H

#include "reference/reference.h"

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
enum { LANES = 16 };
#elif defined(__AVX2__)
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif

#define JOIN_(a, b) a##_##b
#define JOIN(a, b) JOIN_(a, b)
/* Adds the instruction set to a name, so that each build of a source has names of its own. */
#define IN_VARIANT(name) JOIN(name, VARIANT)
#define INLINE static inline __attribute__((always_inline))

typedef float vector __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t integer_vector __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef float unaligned_vector __attribute__((vector_size(sizeof(vector)), aligned(4), may_alias));

void IN_VARIANT(multiply)(kernel_session *session, const product *p);
void IN_VARIANT(mixture_loss)(kernel_session *session, float *losses, float *gradient,
                              const float *outputs, const float *targets, int64_t rows,
                              mixture_shape shape, float weight);
void IN_VARIANT(count_eigenvalues)(const spectrum_node *nodes, int64_t count, const double *shifts,
                                   double *below);
void IN_VARIANT(chain_prepare)(chain_step *step);
int64_t IN_VARIANT(chain_advance)(const chain_step *step);
void IN_VARIANT(survival_transform)(const chain_state *states, int64_t count, double real,
                                    const double *imaginary, double *transform);
void IN_VARIANT(normalise_sums)(kernel_session *session, const normalisation *n, int64_t part,
                                int64_t first, int64_t end);
void IN_VARIANT(normalise_rows)(kernel_session *session, const normalisation *n, int64_t first,
                                int64_t end);
void IN_VARIANT(aggregate)(kernel_session *session, const aggregation *a, int64_t first,
                           int64_t end);
void IN_VARIANT(aggregate_backward)(kernel_session *session, const aggregation *a, int64_t first,
                                    int64_t end);
void IN_VARIANT(pool)(kernel_session *session, const pooling *p, int64_t first, int64_t end);
void IN_VARIANT(pool_backward)(kernel_session *session, const pooling *p, int64_t first,
                               int64_t end);
void IN_VARIANT(lstm)(kernel_session *session, const recurrence *r, int64_t first, int64_t end);
void IN_VARIANT(lstm_backward)(kernel_session *session, const recurrence *r, int64_t first,
                               int64_t end);
void IN_VARIANT(multiply_sparse)(kernel_session *session, const sparse_product *p, int64_t first,
                                 int64_t end);
void IN_VARIANT(standardise)(kernel_session *session, const standardisation *s, int64_t first,
                             int64_t end);
void IN_VARIANT(activate)(kernel_session *session, const activation *a, int64_t first, int64_t end);
void IN_VARIANT(attend)(kernel_session *session, const attention *a, int64_t first, int64_t end);
extern const site_kernels IN_VARIANT(sites);
extern const struct state_kernels IN_VARIANT(states);
extern const tile_kernels IN_VARIANT(tiles);
extern const kernel_table IN_VARIANT(kernels);

INLINE int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Returns a vector with x in every lane. */
INLINE vector splat(float x)
{
    return x - (vector){0};
}

/* Returns a mask with all bits set in the first `count` lanes. */
INLINE integer_vector first_lanes(int64_t count)
{
    integer_vector lanes;
    for (int lane = 0; lane < LANES; lane++) lanes[lane] = lane;
    return lanes < (int32_t)smaller(count, LANES);
}

/* Loads the first `count` lanes, or all of them if there are fewer. The other lanes are 0. */
INLINE vector load(const float *from, int64_t count)
{
    if (count >= LANES) return *(const unaligned_vector *)from;
#if defined(__AVX512F__)
    return _mm512_maskz_loadu_ps((__mmask16)((1U << count) - 1), from);
#elif defined(__AVX2__)
    return _mm256_maskload_ps(from, (__m256i)first_lanes(count));
#else
    float padded[LANES] = {0};
    memcpy(padded, from, (size_t)count * sizeof *from);
    return *(const unaligned_vector *)padded;
#endif
}

/* Stores the first `count` lanes, or all of them if there are fewer. */
INLINE void store(float *to, vector x, int64_t count)
{
    if (count >= LANES) {
        *(unaligned_vector *)to = x;
        return;
    }
#if defined(__AVX512F__)
    _mm512_mask_storeu_ps(to, (__mmask16)((1U << count) - 1), x);
#elif defined(__AVX2__)
    _mm256_maskstore_ps(to, (__m256i)first_lanes(count), x);
#else
    vector copy = x;
    memcpy(to, &copy, (size_t)count * sizeof *to);
#endif
}

INLINE float lane_sum(vector x)
{
#if defined(__AVX512F__)
    return _mm512_reduce_add_ps(x);
#else
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++) sum += x[lane];
    return sum;
#endif
}

INLINE float lane_maximum(vector x)
{
#if defined(__AVX512F__)
    return _mm512_reduce_max_ps(x);
#else
    float top = x[0];
    for (int lane = 1; lane < LANES; lane++) top = x[lane] > top ? x[lane] : top;
    return top;
#endif
}

INLINE float dot(const float *a, const float *b, int64_t count)
{
    vector sums = splat(0);
    for (int64_t i = 0; i < count; i += LANES)
        sums += load(a + i, count - i) * load(b + i, count - i);
    return lane_sum(sums);
}

/* Sets y = factor x, or y += factor x. The two arrays may be the same. */
INLINE void add_scaled(float *y, const float *x, float factor, int64_t count, bool accumulate)
{
    for (int64_t i = 0; i < count; i += LANES)
        store(y + i,
              factor * load(x + i, count - i) + (accumulate ? load(y + i, count - i) : splat(0)),
              count - i);
}

/* Computes a matrix product from within a graph's kernel. */
INLINE void graph_multiply(product p)
{
    IN_VARIANT(multiply)(NULL, &p);
}

/* Returns `yes` in the lanes where the mask is set, and `no` in the others. */
INLINE vector choose(integer_vector mask, vector yes, vector no)
{
    return (vector)((mask & (integer_vector)yes) | (~mask & (integer_vector)no));
}

/* This and at_most() hold each lane within a limit. A NaN in x passes through both. */
INLINE vector at_least(vector x, vector floor)
{
#if defined(__AVX512F__)
    return _mm512_max_ps(floor, x);
#elif defined(__AVX2__)
    return _mm256_max_ps(floor, x);
#else
    return choose(x < floor, floor, x);
#endif
}

INLINE vector at_most(vector x, vector ceiling)
{
#if defined(__AVX512F__)
    return _mm512_min_ps(ceiling, x);
#elif defined(__AVX2__)
    return _mm256_min_ps(ceiling, x);
#else
    return choose(x > ceiling, ceiling, x);
#endif
}

/* Returns e^x, by writing x = n ln 2 + r and summing a Taylor series in r. Its relative error is
 * 2e-7 from -87 to 88, and it is constant outside that range. */
INLINE vector vector_exp(vector x)
{
    const float rounder = 12582912.0F; /* adding 1.5 x 2^23 leaves n in the low bits */
    x = at_most(at_least(x, splat(-87)), splat(88));
    vector shifted = x * 1.44269504F + rounder, n = shifted - rounder;
    vector r = x - n * 0.693359375F + n * 2.12194440e-4F;
    vector series = r * (1.0F / 5040) + 1.0F / 720;
    series =
        (((((series * r + 1.0F / 120) * r + 1.0F / 24) * r + 1.0F / 6) * r + 0.5F) * r + 1) * r + 1;
    return series * (vector)((((integer_vector)shifted + 127) & 255) << 23);
}

/* Returns the normal distribution function, and sets `*density`. It uses formula 26.2.17 of
 * Abramowitz and Stegun, with an absolute error of 3e-7. The tails are held above 1e-19, since
 * subnormal numbers slow many processors. */
INLINE vector vector_normal_cdf(vector x, vector *density)
{
    vector size = at_most((vector)((integer_vector)x & INT32_MAX), splat(9));
    vector t = 1 / (1 + 0.2316419F * size);
    *density = 0.39894228F * vector_exp(-0.5F * size * size);
    vector series = (1.330274429F * t - 1.821255978F) * t + 1.781477937F;
    vector tail = *density * t * ((series * t - 0.356563782F) * t + 0.319381530F);
    return choose(x < 0, tail, 1 - tail);
}

#endif
