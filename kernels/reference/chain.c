/* The plain form of the kernels for chains of counts: uniformization, and the Laplace transform. */
#include "reference/reference.h"

#include <complex.h>

void reference_chain_prepare(chain_step *s)
{
    s->least_growth = INFINITY;
    s->most_growth = -INFINITY;
    for (int64_t n = 0; n < s->count; n++) {
        double living = (double)n + s->lineages;
        s->below[n] = n > 0 ? s->birth[n - 1] * (living + s->lineages - 1) / s->ratio[n] : 0;
        s->above[n] = n + 1 < s->count ? s->death[n + 1] * (double)(n + 1) * s->ratio[n + 1] : 0;
        double leaving = (s->birth[n] + s->death[n]) * living;
        s->stay[n] = s->rate - leaving;
        if (n >= s->reached) continue;
        s->least_growth = fmin(s->least_growth, s->below[n] + s->above[n] - leaving);
        s->most_growth = fmax(s->most_growth, s->below[n] + s->above[n] - leaving);
    }
}

int64_t reference_chain_advance(const chain_step *s)
{
    for (int64_t n = 0; n < s->count; n++) s->term[n] = s->sum[n] = n < s->reached;
    s->term[s->count] = 0;
    for (int64_t terms = 1; terms < chain_most_terms(s); terms++) {
        bool has_settled = terms >= chain_least_terms(s);
        double before = 0;
        for (int64_t n = 0; n < s->count; n++) {
            double own = s->term[n];
            s->term[n] = (s->below[n] * before + s->stay[n] * own + s->above[n] * s->term[n + 1]) *
                         s->duration / (double)terms;
            s->sum[n] += s->term[n];
            has_settled &= s->term[n] < s->tolerance * s->sum[n];
            before = own;
        }
        if (!has_settled) continue;
        for (int64_t n = 1; n < s->count; n++) s->ratio[n] *= s->sum[n] / s->sum[n - 1];
        return terms;
    }
    return 0;
}

void reference_survival_transform(const chain_state *states, int64_t count, double real,
                                  const double *imaginary, double *transform)
{
    for (int node = 0; node < TRANSFORM_NODES; node++) {
        double complex lasting = 0, escaping = 0;
        for (const chain_state *state = states + count; state-- > states;) {
            escaping =
                real + imaginary[node] * (double complex)I + state->lost + state->up * escaping;
            lasting = (1 + state->up * lasting) / (escaping + state->down);
            escaping /= escaping + state->down;
        }
        transform[node] = creal(lasting);
    }
}
