/* Uniformization with a state in each lane. Neighbours come from shuffles, since an unaligned load
 * of what was just stored would stall. */
#include "cpu/vector.h"

enum { WIDE_LANES = LANES / 2 };

typedef double wide __attribute__((vector_size(sizeof(vector))));
typedef int64_t wide_mask __attribute__((vector_size(sizeof(vector))));
typedef double unaligned_wide __attribute__((vector_size(sizeof(vector)), aligned(8), may_alias));

#if defined(__AVX512F__)
#define LANES_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7
#elif defined(__AVX2__)
#define LANES_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#else
#define LANES_FROM(n) (n), (n) + 1
#endif

#define AT(array, n) (*(unaligned_wide *)((array) + (n)))

INLINE wide shifted_up(wide before, wide own)
{
    return __builtin_shufflevector(before, own, LANES_FROM(WIDE_LANES - 1));
}

INLINE wide shifted_down(wide own, wide after)
{
    return __builtin_shufflevector(own, after, LANES_FROM(1));
}

INLINE wide where(wide_mask mask, wide yes, wide no)
{
    return (wide)((mask & (wide_mask)yes) | (~mask & (wide_mask)no));
}

INLINE bool all_negative(wide_mask signs)
{
#if defined(__AVX512F__)
    return _mm512_movepi64_mask((__m512i)signs) == 0xFF;
#elif defined(__AVX2__)
    return _mm256_movemask_pd((__m256d)signs) == 0xF;
#else
    return (signs[0] & signs[1]) < 0;
#endif
}

void IN_VARIANT(chain_prepare)(chain_step *step)
{
    const chain_step s = *step;
    const wide none = {0};
    const double count = (double)s.count;
    wide hidden = {LANES_FROM(0)}, least = none + (double)INFINITY, most = -least;
    for (int64_t n = 0; n < s.count; n += WIDE_LANES, hidden += (double)WIDE_LANES) {
        wide living = hidden + s.lineages, leaving = (AT(s.birth, n) + AT(s.death, n)) * living;
        wide below = AT(s.birth, n - 1) * (living + s.lineages - 1) / AT(s.ratio, n);
        wide above = AT(s.death, n + 1) * (hidden + 1) * AT(s.ratio, n + 1);
        AT(s.below, n) = below = where((hidden > 0) & (hidden < count), below, none);
        AT(s.above, n) = above = where(hidden + 1 < count, above, none);
        AT(s.stay, n) = s.rate - leaving;
        wide growth = below + above - leaving;
        wide_mask is_reached = hidden < (double)s.reached;
        least = where(is_reached & (growth < least), growth, least);
        most = where(is_reached & (growth > most), growth, most);
    }
    step->least_growth = least[0];
    step->most_growth = most[0];
    for (int lane = 1; lane < WIDE_LANES; lane++) {
        if (least[lane] < step->least_growth) step->least_growth = least[lane];
        if (most[lane] > step->most_growth) step->most_growth = most[lane];
    }
}

/* Gives whether `checks`, and the new term is negligible in every state. */
INLINE bool add_term(const chain_step *s, double factor, bool checks)
{
    wide before = {0}, own = AT(s->term, 0);
    wide_mask signs = (wide_mask){0} - 1;
    for (int64_t n = 0; n < s->count; n += WIDE_LANES) {
        wide after = AT(s->term, n + WIDE_LANES);
        wide term = (AT(s->stay, n) * own + AT(s->below, n) * shifted_up(before, own) +
                     AT(s->above, n) * shifted_down(own, after)) *
                    factor;
        wide sum = AT(s->sum, n) + term;
        AT(s->term, n) = term;
        AT(s->sum, n) = sum;
        if (checks) signs &= (wide_mask)(term - s->tolerance * sum);
        before = own;
        own = after;
    }
    return checks && all_negative(signs);
}

int64_t IN_VARIANT(chain_advance)(const chain_step *step)
{
    const chain_step s = *step;
    const wide none = {0};
    wide hidden = {LANES_FROM(0)}, before = none + 1;
    for (int64_t n = 0; n < s.count + WIDE_LANES; n += WIDE_LANES, hidden += (double)WIDE_LANES) {
        wide term = where(hidden < (double)s.reached, none + 1, none);
        AT(s.term, n) = term;
        AT(s.sum, n) = where(hidden < (double)s.count, term, none + 1);
    }
    int64_t terms = 1;
    for (int64_t least = chain_least_terms(&s); terms < least; terms++)
        add_term(&s, s.duration / (double)terms, false);
    while (!add_term(&s, s.duration / (double)terms, true))
        if (++terms == chain_most_terms(&s)) return 0;
    hidden = (wide){LANES_FROM(0)};
    for (int64_t n = 0; n < s.count; n += WIDE_LANES, hidden += (double)WIDE_LANES) {
        wide sum = AT(s.sum, n), ratio = AT(s.ratio, n) * (sum / shifted_up(before, sum));
        AT(s.ratio, n) = where((hidden > 0) & (hidden < (double)s.count), ratio, none + 1);
        before = sum;
    }
    return terms;
}

void IN_VARIANT(survival_transform)(const chain_state *states, int64_t count, double real,
                                    const double *restrict imaginary, double *restrict transform)
{
    _Alignas(vector) double lasting[2][TRANSFORM_NODES] = {0}, escaping[2][TRANSFORM_NODES] = {0};
    for (const chain_state *state = states + count; state-- > states;) {
        const double up = state->up, down = state->down, ending = real + state->lost;
        for (int i = 0; i < TRANSFORM_NODES; i++) {
            double x = ending + up * escaping[0][i], y = imaginary[i] + up * escaping[1][i];
            double total = x + down, scale = 1 / (total * total + y * y);
            double a = 1 + up * lasting[0][i], b = up * lasting[1][i];
            escaping[0][i] = (x * total + y * y) * scale;
            escaping[1][i] = y * down * scale;
            lasting[0][i] = (a * total + b * y) * scale;
            lasting[1][i] = (b * total - a * y) * scale;
        }
    }
    memcpy(transform, lasting[0], sizeof lasting[0]);
}
