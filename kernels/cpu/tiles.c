/* A tile is taken a strip of two vectors at a time, through every stage while it is in the cache.
 */
#include "cpu/vector.h"

enum {
    STRIP_VECTORS = 2,
    TILE_STRIPS = TILE_TOKENS / (STRIP_VECTORS * LANES),
    OUTPUTS_AT_ONCE = LANES == 16 ? 8 : 4, /* what the registers hold */
    HIDDEN_AT_ONCE = 64,                   /* what the first-level cache does */
    TILES_TO_A_SUBTOTAL = 64,              /* longer sums lose digits */
};

/* One channel of those tokens. In a tile, the next channel is TILE_STRIPS further. */
typedef struct __attribute__((may_alias)) strip {
    vector at[STRIP_VECTORS];
} strip;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument */
#define FOR_EACH_VECTOR(v) _Pragma("GCC unroll 2") for (int v = 0; (v) < STRIP_VECTORS; (v)++)

INLINE strip *strip_of(const tile_run *run, int64_t tile, int64_t part)
{
    return (strip *)(run->first + tile * run->step) + part;
}

/* Ask for a channel of the next tile. Spread over the work on this one, that hides the wait for
 * memory. It is harmless past the last tile. */
INLINE void fetch_ahead(const tile_run *run, const strip *tokens, int64_t channel)
{
    const char *next =
        (const char *)(tokens + channel * TILE_STRIPS) + run->step * (int64_t)sizeof(float);
    for (size_t line = 0; line < sizeof(strip); line += 64) __builtin_prefetch(next + line, 1, 2);
}

INLINE strip strip_splat(float x)
{
    return (strip){{splat(x), splat(x)}};
}

/* The sums alternate between two totals, or each addition would wait for the last. */
INLINE void normalise(tile_layer norm, const strip *from, int64_t width, strip *x)
{
    strip even = strip_splat(0), odd = even, mean, inverse;
    for (int64_t c = 0; c < width; c += 2) {
        FOR_EACH_VECTOR (v) even.at[v] += from[c * TILE_STRIPS].at[v];
        FOR_EACH_VECTOR (v) odd.at[v] += from[(c + 1) * TILE_STRIPS].at[v];
    }
    FOR_EACH_VECTOR (v) mean.at[v] = (even.at[v] + odd.at[v]) / (float)width;
    even = odd = strip_splat(0);
    for (int64_t c = 0; c < width; c += 2) {
        FOR_EACH_VECTOR (v) {
            vector first = from[c * TILE_STRIPS].at[v] - mean.at[v];
            vector second = from[(c + 1) * TILE_STRIPS].at[v] - mean.at[v];
            even.at[v] += first * first;
            odd.at[v] += second * second;
        }
    }
    FOR_EACH_VECTOR (v) {
        vector variance = (even.at[v] + odd.at[v]) / (float)width + (float)NORMALISATION_EPSILON;
        for (int lane = 0; lane < LANES; lane++) variance[lane] = sqrtf(variance[lane]);
        inverse.at[v] = 1 / variance;
    }
    for (int64_t c = 0; c < width; c++) {
        const float weight = norm.weight[c], bias = norm.bias[c];
        FOR_EACH_VECTOR (v) {
            vector offset = from[c * TILE_STRIPS].at[v] - mean.at[v];
            x[c].at[v] = offset * inverse.at[v] * weight + bias;
        }
    }
}

/* sums[i] += x[c] weight[c step + i], over the inputs c. */
INLINE void multiply_strips(strip *sums, int outputs, const strip *x, int64_t inputs,
                            const float *weight, int64_t step)
{
#pragma GCC unroll 2
    for (int64_t c = 0; c < inputs; c++, weight += step)
#pragma GCC unroll 8
        for (int i = 0; i < outputs; i++)
            FOR_EACH_VECTOR (v) sums[i].at[v] += weight[i] * x[c].at[v];
}

INLINE void project_some(strip *y, int outputs, const strip *x, int64_t inputs, const float *weight,
                         int64_t step)
{
    strip sums[OUTPUTS_AT_ONCE];
#pragma GCC unroll 8
    for (int i = 0; i < outputs; i++) sums[i] = strip_splat(0);
    multiply_strips(sums, outputs, x, inputs, weight, step);
#pragma GCC unroll 8
    for (int i = 0; i < outputs; i++)
        FOR_EACH_VECTOR (v) y[i].at[v] = sums[i].at[v];
}

/* y = x W, where W's rows are `step` apart. */
static void project(strip *y, int64_t outputs, const strip *x, int64_t inputs, const float *weight,
                    int64_t step)
{
    int64_t i = 0;
    for (; i + OUTPUTS_AT_ONCE <= outputs; i += OUTPUTS_AT_ONCE)
        project_some(y + i, OUTPUTS_AT_ONCE, x, inputs, weight + i, step);
    for (; i < outputs; i++) project_some(y + i, 1, x, inputs, weight + i, step);
}

/* Each head's sums over a group: of key x input for each channel, and then these. */
enum { KEY_SUM, QUERY_SUM, OTHER_SUMS };

/* `counts` may be NULL. */
static void add_strip(const tile_attention *a, const tile_run *run, strip *tokens,
                      const float *counts, strip *sums)
{
    const int64_t width = run->width, heads = run->heads;
    strip x[TILE_MAX_WIDTH], scores[2 * TILE_MAX_HEADS];
    normalise(a->norm, tokens, width, x);
    project(scores, 2 * heads, x, width, a->scores.weight, 2 * heads);
    for (int64_t i = 0; i < 2 * heads; i++) {
        FOR_EACH_VECTOR (v) {
            vector z = scores[i].at[v] + a->scores.bias[i];
            scores[i].at[v] = choose(z > 0, z + 1, vector_exp(z));
        }
    }
    for (int64_t head = 0; head < heads; head++, sums += width + OTHER_SUMS) {
        strip key;
        FOR_EACH_VECTOR (v) {
            vector count = counts ? load(counts + (int64_t)v * LANES, LANES) : splat(1);
            tokens[(width + head) * TILE_STRIPS].at[v] = scores[head].at[v];
            key.at[v] = count * scores[heads + head].at[v];
            sums[width + KEY_SUM].at[v] += key.at[v];
            sums[width + QUERY_SUM].at[v] += count * scores[head].at[v];
        }
        for (int64_t c = 0; c < width; c++) {
            FOR_EACH_VECTOR (v) sums[c].at[v] += key.at[v] * x[c].at[v];
            if (!counts && (c & 3) == (head & 3)) fetch_ahead(run, tokens, c);
        }
    }
}

/* A group's keys sum to 1 once scaled, so the value and output maps are applied once to it, rather
 * than to each token. */
static void write_messages(const tile_attention *a, const tile_run *run, const strip *sums,
                           float tokens, strip *messages)
{
    const int64_t width = run->width, head_width = width / run->heads;
    strip x[TILE_MAX_WIDTH], values[TILE_MAX_WIDTH];
    for (int64_t first = 0; first < width; first += head_width) {
        for (int64_t c = 0; c < width; c++)
            FOR_EACH_VECTOR (v) x[c].at[v] = sums[c].at[v] / sums[width + KEY_SUM].at[v];
        project(values, head_width, x, width, a->value.weight + first, width);
        for (int64_t i = 0; i < head_width; i++) {
            FOR_EACH_VECTOR (v) {
                vector value = values[i].at[v] + a->value.bias[first + i];
                values[i].at[v] = value * tokens / sums[width + QUERY_SUM].at[v];
            }
        }
        project(x, width, values, head_width, a->out.weight + first * width, width);
        for (int64_t c = 0; c < width; c++) messages[c * TILE_STRIPS] = x[c];
        sums += width + OTHER_SUMS;
        messages += width * TILE_STRIPS;
    }
}

/* Give every lane the sum over all of them, and give the tokens that they stand for. */
static float join_lanes(const tile_attention *a, const tile_run *run, strip *sums, int64_t size)
{
    for (int64_t i = 0; i < size; i++) {
        vector total = splat(0);
        for (int64_t part = 0; part < TILE_STRIPS; part++)
            FOR_EACH_VECTOR (v) total += sums[part * size + i].at[v];
        for (int64_t part = 0; part < TILE_STRIPS; part++)
            sums[part * size + i] = strip_splat(lane_sum(total));
    }
    vector tokens = splat(0);
    for (int64_t i = 0; i < run->count * TILE_TOKENS; i += LANES)
        tokens += load(a->counts + i, LANES);
    return lane_sum(tokens);
}

static void gather(const tile_attention *a, const tile_run *run, float *scratch)
{
    const int64_t size = run->heads * (run->width + OTHER_SUMS), floats = size * TILE_TOKENS;
    for (int64_t first = 0; first < run->count; first += TILES_TO_A_SUBTOTAL) {
        float *subtotal = first ? scratch + floats : scratch;
        memset(subtotal, 0, (size_t)floats * sizeof *subtotal);
        for (int64_t tile = first; tile < smaller(first + TILES_TO_A_SUBTOTAL, run->count); tile++)
            for (int64_t part = 0; part < TILE_STRIPS; part++)
                add_strip(a, run, strip_of(run, tile, part),
                          a->counts ? a->counts + tile * TILE_TOKENS + part * STRIP_VECTORS * LANES
                                    : NULL,
                          (strip *)subtotal + part * size);
        if (first) add_scaled(scratch, subtotal, 1, floats, true);
    }
    strip *sums = (strip *)scratch;
    float tokens = a->counts ? join_lanes(a, run, sums, size) : (float)run->count;
    for (int64_t part = 0; part < TILE_STRIPS; part++)
        write_messages(a, run, sums + part * size, tokens, (strip *)a->messages + part);
}

INLINE void spread_some(const float *bias, const strip *messages, const tile_run *run,
                        const strip *queries, strip *x)
{
    strip sums[OUTPUTS_AT_ONCE];
#pragma GCC unroll 8
    for (int64_t i = 0; i < OUTPUTS_AT_ONCE; i++) sums[i] = strip_splat(bias[i]);
    for (int64_t head = 0; head < run->heads; head++, messages += run->width * TILE_STRIPS) {
        const strip *query = queries + head * TILE_STRIPS;
#pragma GCC unroll 8
        for (int64_t i = 0; i < OUTPUTS_AT_ONCE; i++)
            FOR_EACH_VECTOR (v) sums[i].at[v] += query->at[v] * messages[i * TILE_STRIPS].at[v];
    }
#pragma GCC unroll 8
    for (int64_t i = 0; i < OUTPUTS_AT_ONCE; i++)
        FOR_EACH_VECTOR (v) x[i * TILE_STRIPS].at[v] += sums[i].at[v];
}

static void spread(const tile_attention *a, const tile_run *run)
{
    for (int64_t tile = 0; tile < run->count; tile++) {
        for (int64_t part = 0; part < TILE_STRIPS; part++) {
            strip *x = strip_of(run, tile, part);
            const strip *messages = (const strip *)a->messages + part;
            for (int64_t c = 0; c < run->width; c += OUTPUTS_AT_ONCE)
                spread_some(a->out.bias + c, messages + c * TILE_STRIPS, run,
                            x + run->width * TILE_STRIPS, x + c * TILE_STRIPS);
        }
    }
}

/* Abramowitz and Stegun 7.1.28 gives erfc within 3e-7, as a polynomial to the power -16, in half
 * the operations of vector_normal_cdf(). It is rescaled here to give the normal tail. */
INLINE vector vector_gelu(vector x)
{
    vector size = at_most((vector)((integer_vector)x & INT32_MAX), splat(9));
    vector power = (5.62129966e-6F * size + 5.1055209e-5F) * size + 3.9686137e-5F;
    power =
        (((power * size + 0.00342273924F) * size + 0.0220769985F) * size + 0.052075163F) * size +
        1.04427378F;
    power *= power;
    power *= power;
    power *= power;
    return at_least(x, splat(0)) - size / (power * power);
}

/* Some hidden channels, from `first`. */
INLINE void widen(tile_layer up, const strip *x, int64_t width, int64_t first, strip *hidden)
{
    strip sums[OUTPUTS_AT_ONCE];
#pragma GCC unroll 8
    for (int i = 0; i < OUTPUTS_AT_ONCE; i++) sums[i] = strip_splat(up.bias[first + i]);
    multiply_strips(sums, OUTPUTS_AT_ONCE, x, width, up.weight + tile_panel_place(width, 0, first),
                    TILE_PANEL);
#pragma GCC unroll 8
    for (int i = 0; i < OUTPUTS_AT_ONCE; i++)
        FOR_EACH_VECTOR (v) hidden[i].at[v] = vector_gelu(sums[i].at[v]);
}

/* Add what `count` hidden channels give to some of the tokens' own. `bias` may be NULL. */
INLINE void narrow(const float *weight, const float *bias, const strip *hidden, int64_t count,
                   strip *tokens)
{
    strip sums[OUTPUTS_AT_ONCE];
#pragma GCC unroll 8
    for (int i = 0; i < OUTPUTS_AT_ONCE; i++) sums[i] = strip_splat(bias ? bias[i] : 0);
    multiply_strips(sums, OUTPUTS_AT_ONCE, hidden, count, weight, TILE_PANEL);
#pragma GCC unroll 8
    for (int64_t i = 0; i < OUTPUTS_AT_ONCE; i++)
        FOR_EACH_VECTOR (v) tokens[i * TILE_STRIPS].at[v] += sums[i].at[v];
}

static void transform_strip(const tile_transition *f, const tile_run *run, strip *tokens)
{
    const int64_t width = run->width, wide = TILE_WIDENING * width;
    strip x[TILE_MAX_WIDTH], hidden[HIDDEN_AT_ONCE];
    strip readout = strip_splat(0);
    normalise(f->norm, tokens, width, x);
    for (int64_t first = 0; first < wide; first += HIDDEN_AT_ONCE) {
        const int64_t count = smaller(HIDDEN_AT_ONCE, wide - first);
        for (int64_t i = 0; i < count; i += OUTPUTS_AT_ONCE) {
            for (int64_t c = 0; c < OUTPUTS_AT_ONCE / TILE_WIDENING; c++)
                fetch_ahead(run, tokens, (first + i) / TILE_WIDENING + c);
            widen(f->up, x, width, first + i, hidden + i);
        }
        if (f->is_readout) multiply_strips(&readout, 1, hidden, count, f->down.weight + first, 1);
        for (int64_t c = 0; !f->is_readout && c < width; c += OUTPUTS_AT_ONCE)
            narrow(f->down.weight + tile_panel_place(wide, first, c),
                   first ? NULL : f->down.bias + c, hidden, count, tokens + c * TILE_STRIPS);
    }
    if (f->is_readout) tokens[width * TILE_STRIPS] = readout;
}

static void transform(const tile_transition *f, const tile_run *run)
{
    for (int64_t tile = 0; tile < run->count; tile++)
        for (int64_t part = 0; part < TILE_STRIPS; part++)
            transform_strip(f, run, strip_of(run, tile, part));
}

const tile_kernels IN_VARIANT(tiles) = {gather, spread, transform};
