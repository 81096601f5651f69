/* Attention in tiles. Each lane holds a query, so a softmax needs no sum across lanes, and narrow
 * heads waste none. */
#include "cpu/vector.h"

enum { KEY_TILE = 32 };

typedef struct query_tile {
    const attention *a;
    attention_unit u;
    int64_t first, count, width;
    float *log_sums;
} query_tile;

INLINE void load_across(vector *to, const float *rows, int64_t step, const query_tile *t)
{
    _Alignas(vector) float turned[ATTENTION_MAX_HEAD_WIDTH][LANES];
    memset(turned, 0, (size_t)t->width * sizeof *turned);
    for (int64_t lane = 0; lane < t->count; lane++)
        for (int64_t e = 0; e < t->width; e++) turned[e][lane] = rows[(t->first + lane) * step + e];
    for (int64_t e = 0; e < t->width; e++) to[e] = load(turned[e], LANES);
}

INLINE void store_across(float *rows, int64_t step, const vector *from, vector factor,
                         const query_tile *t)
{
    _Alignas(vector) float turned[ATTENTION_MAX_HEAD_WIDTH][LANES];
    for (int64_t e = 0; e < t->width; e++) store(turned[e], from[e] * factor, LANES);
    for (int64_t lane = 0; lane < t->count; lane++)
        for (int64_t e = 0; e < t->width; e++) rows[(t->first + lane) * step + e] = turned[e][lane];
}

INLINE vector dot_across(const vector *across, const float *row, int64_t width)
{
    vector sum = splat(0);
#pragma GCC unroll 16
    for (int64_t e = 0; e < width; e++) sum += across[e] * row[e];
    return sum;
}

INLINE void add_across(vector *across, vector factor, const float *row, int64_t width)
{
#pragma GCC unroll 16
    for (int64_t e = 0; e < width; e++) across[e] += factor * row[e];
}

INLINE int64_t bias_place(const query_tile *t, int64_t key)
{
    return t->u.bias + key * t->a->groups.length + t->first;
}

INLINE vector scores_of(const query_tile *t, const vector *queries, int64_t key)
{
    const float *row = t->a->x + t->u.x + key * t->u.x_step + t->u.width;
    vector scores = t->u.scale * dot_across(queries, row, t->width);
    return t->a->bias ? scores + load(t->a->bias + bias_place(t, key), t->count) : scores;
}

/* Held well above the subnormal numbers, which slow many processors. */
INLINE vector share_of(vector score)
{
    return vector_exp(at_least(score, splat(-50)));
}

INLINE void attend_tile(const query_tile *t)
{
    const attention *a = t->a;
    const float *values = a->x + t->u.x + 2 * t->u.width;
    vector queries[ATTENTION_MAX_HEAD_WIDTH], y[ATTENTION_MAX_HEAD_WIDTH], scores[KEY_TILE];
    vector top = splat(-INFINITY), sum = splat(0);
    load_across(queries, a->x + t->u.x, t->u.x_step, t);
    for (int64_t e = 0; e < t->width; e++) y[e] = splat(0);
    for (int64_t key = 0; key < a->groups.length; key += KEY_TILE) {
        int64_t keys = smaller(KEY_TILE, a->groups.length - key);
        vector old_top = top;
        for (int64_t j = 0; j < keys; j++)
            top = at_least(top, scores[j] = scores_of(t, queries, key + j));
        vector rescaling = share_of(old_top - top);
        sum *= rescaling;
        for (int64_t e = 0; e < t->width; e++) y[e] *= rescaling;
        for (int64_t j = 0; j < keys; j++) sum += scores[j] = share_of(scores[j] - top);
        for (int64_t j = 0; j < keys; j++)
            add_across(y, scores[j], values + (key + j) * t->u.x_step, t->width);
    }
    store_across(a->y + t->u.y, t->u.y_step, y, 1 / sum, t);
    for (int64_t lane = 0; lane < t->count; lane++)
        t->log_sums[t->first + lane] = top[lane] + logf(sum[lane]);
}

/* Each key's row of `to` gains the queries' `rows`, by its `weights`. The first tile starts it. */
INLINE void add_to_keys(const query_tile *t, float *to, const vector *weights, int64_t keys,
                        const float *rows, int64_t step)
{
    for (int64_t e = 0, left = t->width; left > 0; e += LANES, left -= LANES) {
        vector own[LANES];
#pragma GCC unroll 16
        for (int64_t lane = 0; lane < LANES; lane++)
            own[lane] =
                lane < t->count ? load(rows + (t->first + lane) * step + e, left) : splat(0);
        for (int64_t j = 0; j < keys; j++) {
            float *row = to + j * t->u.x_step + e, factors[LANES];
            memcpy(factors, &weights[j], sizeof factors);
            store(row, (t->first ? load(row, left) : splat(0)) + dot_across(own, factors, LANES),
                  left);
        }
    }
}

INLINE void attend_tile_backward(const query_tile *t)
{
    const attention *a = t->a;
    const attention_unit u = t->u;
    vector queries[ATTENTION_MAX_HEAD_WIDTH], deltas[ATTENTION_MAX_HEAD_WIDTH];
    vector gradient[ATTENTION_MAX_HEAD_WIDTH], shares[KEY_TILE], slopes[KEY_TILE];
    vector pull = splat(0), log_sum = load(t->log_sums + t->first, t->count);
    load_across(queries, a->x + u.x, u.x_step, t);
    load_across(deltas, a->y_gradient + u.y, u.y_step, t);
    load_across(gradient, a->y + u.y, u.y_step, t);
    for (int64_t e = 0; e < t->width; e++) {
        pull += deltas[e] * gradient[e];
        gradient[e] = splat(0);
    }
    for (int64_t key = 0; key < a->groups.length; key += KEY_TILE) {
        int64_t keys = smaller(KEY_TILE, a->groups.length - key);
        int64_t k = u.x + key * u.x_step + u.width, v = k + u.width;
        for (int64_t j = 0; j < keys; j++)
            shares[j] = share_of(scores_of(t, queries, key + j) - log_sum);
        for (int64_t j = 0; j < keys; j++) {
            vector slope =
                shares[j] * (dot_across(deltas, a->x + v + j * u.x_step, t->width) - pull);
            slopes[j] = u.scale * slope;
            if (!a->bias_gradient) continue;
            float *to = a->bias_gradient + bias_place(t, key + j);
            store(to, load(to, t->count) + slope, t->count);
        }
        for (int64_t j = 0; j < keys; j++)
            add_across(gradient, slopes[j], a->x + k + j * u.x_step, t->width);
        add_to_keys(t, a->x_gradient + k, slopes, keys, a->x + u.x, u.x_step);
        add_to_keys(t, a->x_gradient + v, shares, keys, a->y_gradient + u.y, u.y_step);
    }
    store_across(a->x_gradient + u.x, u.x_step, gradient, splat(1), t);
}

INLINE void attend_units(attention a, int64_t first, int64_t end, int64_t width)
{
    for (int64_t unit = first, length = a.groups.length; unit < end; unit++) {
        query_tile t = {&a, attention_locate(&a, unit), 0, 0, width, a.log_sums + unit * length};
        for (; t.first < length; t.first += LANES) {
            t.count = smaller(LANES, length - t.first);
            if (a.y_gradient)
                attend_tile_backward(&t);
            else
                attend_tile(&t);
        }
    }
}

/* A width known to the compiler keeps a tile in registers. */
void IN_VARIANT(attend)(UNUSED kernel_session *session, const attention *a, int64_t first,
                        int64_t end)
{
    if (a->head_width == 8)
        attend_units(*a, first, end, 8);
    else if (a->head_width == 16)
        attend_units(*a, first, end, 16);
    else
        attend_units(*a, first, end, a->head_width);
}
