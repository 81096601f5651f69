/* Partial likelihoods, with a site in each lane. */
#include "cpu/vector.h"

/* A row of a block is this many vectors. */
enum { PARTS = SITE_GROUP / LANES, MOST_SUMS = 10 };

typedef float site_vector __attribute__((vector_size(sizeof(vector)), may_alias));

#define ROW(array, row, part) ((site_vector *)(array))[(row)*PARTS + (part)]

/* Of a positive normal number: x = m 2^e with m near 1, and ln m = 2 atanh((m - 1)/(m + 1)). */
INLINE vector vector_log(vector x)
{
    const integer_vector exponent = ((integer_vector)x - 0x3F3504F3) >> 23;
    const vector m = (vector)((integer_vector)x - exponent * (1 << 23));
    const vector s = (m - 1) / (m + 1), square = s * s;
    return __builtin_convertvector(exponent, vector) * 0.69314718F +
           2 * s * (1 + square * (1.0F / 3 + square * (0.2F + square * (1.0F / 7))));
}

static void spread(site_shape shape, float *y, const uint32_t *masks, const float *factors)
{
    for (int64_t block = 0; block < shape.groups * shape.rates; block++) {
        for (int part = 0; part < PARTS; part++) {
            const integer_vector bits = (integer_vector)ROW(masks, block / shape.rates, part);
            for (int a = 0; a < shape.states; a++)
                ROW(y, block * shape.states + a, part) =
                    choose((bits >> a & 1) != 0, splat(factors[a]), splat(0));
        }
    }
}

static void decay(float *y, const float *x, float scale, int64_t count)
{
    for (int64_t i = 0; i < count; i += LANES) {
        const vector z = scale * load(x + i, count - i);
        const vector series =
            z * (1 + z * (0.5F + z * (1.0F / 6 + z * (1.0F / 24 + z * (1.0F / 120 + z / 720)))));
        store(y + i, choose(z > -0.25F, series, vector_exp(z) - 1), count - i);
    }
}

/* `tile` outputs at a time stay in registers. */
INLINE void map_blocks(int64_t blocks, int states, int tile, bool has_base, site_map m)
{
    for (int64_t i = 0; i < blocks * PARTS; i++) {
        const int64_t row = i / PARTS * states, part = i % PARTS;
        for (int first = 0; first < states; first += tile) {
            vector sums[MOST_SUMS];
#pragma GCC unroll 10
            for (int a = 0; a < tile; a++) sums[a] = splat(0);
#pragma GCC unroll 1
            for (int b = 0; b < states; b++) {
                const vector x = ROW(m.x, row + b, part) * (has_base ? m.factors[row + b] : 1);
#pragma GCC unroll 10
                for (int a = 0; a < tile; a++) sums[a] += m.matrix[(first + a) * states + b] * x;
            }
#pragma GCC unroll 10
            for (int a = 0; a < tile; a++)
                ROW(m.y, row + first + a, part) =
                    has_base ? sums[a] + ROW(m.base, row + first + a, part) : sums[a];
        }
    }
}

static void map(site_shape shape, const site_map *m)
{
    const int64_t blocks = shape.groups * shape.rates;
    if (shape.states == BASE_STATES && m->base)
        map_blocks(blocks, BASE_STATES, BASE_STATES, true, *m);
    else if (shape.states == BASE_STATES)
        map_blocks(blocks, BASE_STATES, BASE_STATES, false, *m);
    else if (m->base)
        map_blocks(blocks, AMINO_STATES, MOST_SUMS, true, *m);
    else
        map_blocks(blocks, AMINO_STATES, MOST_SUMS, false, *m);
}

static void join(site_shape shape, const site_join *given)
{
    const site_join j = *given;
    const int64_t count = shape.rates * shape.states;
    for (int64_t i = 0; i < shape.groups * PARTS; i++) {
        const int64_t group = i / PARTS, part = i % PARTS;
        vector scale = splat(1);
        if (j.rescales) {
            vector total = splat(0);
            for (int64_t row = group * count; row < (group + 1) * count; row++)
                total += ROW(j.a, row, part) * ROW(j.b, row, part);
            total = at_least(total, splat(SITE_FLOOR));
            if (j.logs) ROW(j.logs, group, part) += vector_log(total);
            scale /= total;
        }
        for (int64_t row = group * count; row < (group + 1) * count;)
            for (int64_t a = 0; a < shape.states; a++, row++)
                ROW(j.y, row, part) =
                    at_least(ROW(j.a, row, part) * ROW(j.b, row, part) * j.factors[a] * scale,
                             splat(SITE_FLOOR));
    }
}

static void pair(site_shape shape, const site_pair *given)
{
    const site_pair p = *given;
    for (int64_t i = 0; i < shape.groups * shape.rates * PARTS; i++) {
        const int64_t first = i / PARTS * shape.states, part = i % PARTS;
        const float share = p.shares[i / PARTS];
        vector together = splat(0);
        for (int64_t row = first; row < first + shape.states; row++) {
            together += ROW(p.states[0], row, part) * ROW(p.states[1], row, part);
            ROW(p.terms, row, part) =
                share * ROW(p.eigen[0], row, part) * ROW(p.eigen[1], row, part);
        }
        ROW(p.terms, first, part) = share * together;
    }
}

static void slopes(site_shape shape, const site_curve *c, double *sums)
{
    sums[0] = sums[1] = sums[2] = 0;
    for (int64_t i = 0; i < shape.groups * PARTS; i++) {
        const int64_t group = i / PARTS, part = i % PARTS;
        vector value = splat(0), first = splat(0), second = splat(0);
        for (int64_t block = group * shape.rates; block < (group + 1) * shape.rates; block++) {
            value += ROW(c->terms, block * shape.states, part);
            for (int64_t row = block * shape.states + 1; row < (block + 1) * shape.states; row++) {
                const vector term = ROW(c->terms, row, part),
                             slope = (term + term * c->changes[row]) * c->exponents[row];
                value += term * c->changes[row];
                first += slope;
                second += slope * c->exponents[row];
            }
        }
        value = at_least(value, splat(SITE_FLOOR * SITE_FLOOR));
        const vector count = ROW(c->counts, group, part), inverse = 1 / value,
                     ratio = at_most(at_least(first * inverse, splat(-1e12F)), splat(1e12F));
        sums[0] += lane_sum(count * vector_log(value));
        sums[1] += lane_sum(count * ratio);
        sums[2] += lane_sum(count * (second * inverse - ratio * ratio));
    }
}

const site_kernels IN_VARIANT(sites) = {spread, decay, map, join, pair, slopes};
