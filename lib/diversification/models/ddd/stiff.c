/* Long steps for a stiff chain, once its weights change slowly. The implicit Euler method is
 * extrapolated, until two orders agree in every state. */
#include "diversification/models/ddd/ddd.h"

enum { MOST_ORDER = 9 };

static double leaving(const chain_step *s, int64_t n)
{
    return (s->birth[n] + s->death[n]) * ((double)n + s->lineages) + s->most_growth;
}

/* Computes the change in each weight over its first value, with the fastest growth taken out.
 * Solving for the change keeps rounding in proportion to it. */
static void euler_steps(const chain_step *s, double span, int parts, double *restrict change)
{
    const double rate = parts / span;
    double *restrict pivots = s->term;
    for (int64_t n = 0; n < s->count; n++) {
        double fill = n ? s->below[n] * s->above[n - 1] * pivots[n - 1] : 0;
        pivots[n] = 1 / (rate + leaving(s, n) - fill);
        change[n] = 0;
    }
    for (int part = 0; part < parts; part++) {
        double carried = 0;
        for (int64_t n = 0; n < s->count; n++) {
            carried =
                pivots[n] * (s->sum[n] + rate * change[n]) + pivots[n] * s->below[n] * carried;
            change[n] = carried;
        }
        for (int64_t n = s->count - 2; n >= 0; n--) {
            carried = change[n] + pivots[n] * s->above[n] * carried;
            change[n] = carried;
        }
    }
}

double stiff_work(double states)
{
    return NANOSECOND * (300 + 200 * states);
}

phylonn_status stiff_advance(phylonn_context *ctx, likelihood *data, const chain_step *step,
                             double span, double *log_first, bool *has_moved)
{
    const int64_t count = step->count;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, workspace_of(data)->orders, MOST_ORDER * count));
    double *best = workspace_of(data)->orders;
    for (int64_t n = 0; n < count; n++)
        step->sum[n] = step->below[n] + step->above[n] - leaving(step, n);
    data->work += stiff_work((double)count);
    *has_moved = false;
    for (int order = 1; !*has_moved && order <= MOST_ORDER; order++) {
        euler_steps(step, span, order, best + (order - 1) * count);
        for (int k = order - 1; k > 0; k--) {
            const double *higher = best + k * count, factor = (double)k / (order - k);
            double *lower = best + (k - 1) * count;
            for (int64_t n = 0; n < count; n++)
                lower[n] = higher[n] + (higher[n] - lower[n]) * factor;
        }
        *has_moved = order > 2;
        for (int64_t n = 0; *has_moved && n < count; n++)
            *has_moved = fabs(best[n] - best[count + n]) < step->tolerance * (1 + best[n]);
    }
    if (!*has_moved) return PHYLONN_OK;
    *log_first += log1p(best[0]) + step->most_growth * span;
    for (int64_t n = 1; n < count; n++) step->ratio[n] *= (1 + best[n]) / (1 + best[n - 1]);
    return PHYLONN_OK;
}
