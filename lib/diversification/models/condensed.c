/* A sum over the splits as a weighted sum over a few hundred ages.
 *
 * The ages are cut into bands, each within a factor of two. A function that is analytic where the
 * age has a positive real part differs there from its Chebyshev interpolant by about 5.8^-DEGREE of
 * its size, so each point gets the weight that interpolation gives it. */
#include "diversification/models/likelihood.h"

enum { DEGREE = 20, FEWEST_SPLITS = 2000 };

/* Replaces `count` falling ages by DEGREE weighted points. */
static void condense_band(const double *ages, int64_t count, weighted_age *points)
{
    const double middle = (ages[0] + ages[count - 1]) / 2, half = (ages[0] - ages[count - 1]) / 2;
    double moments[DEGREE] = {0};
    for (int64_t i = 0; i < count; i++) {
        const double x = half > 0 ? (ages[i] - middle) / half : 0;
        double before = 1, value = x;
        for (int k = 1; k < DEGREE; k++) {
            moments[k] += value;
            const double next = 2 * x * value - before;
            before = value;
            value = next;
        }
    }
    for (int j = 0; j < DEGREE; j++) {
        const double angle = M_PI * (j + 0.5) / DEGREE;
        double weight = (double)count;
        for (int k = 1; k < DEGREE; k++) weight += 2 * moments[k] * cos(k * angle);
        points[j] = (weighted_age){middle + half * cos(angle), weight / DEGREE};
    }
}

phylonn_status likelihood_condense(phylonn_context *ctx, likelihood *data)
{
    data->condensed_count = 0;
    if (data->missing || data->splits < FEWEST_SPLITS) return PHYLONN_OK;
    const double *ages = data->ages;
    for (int64_t first = 1, end = 1; first <= data->splits; first = end) {
        while (end <= data->splits && (end == first || 2 * ages[end] >= ages[first])) end++;
        RETURN_IF_FAILED(MEM_RESERVE(ctx, data->condensed, data->condensed_count + DEGREE));
        weighted_age *points = data->condensed + data->condensed_count;
        if (end - first > DEGREE)
            condense_band(ages + first, end - first, points);
        else
            for (int64_t i = first; i < end; i++) *points++ = (weighted_age){ages[i], 1};
        data->condensed_count += MIN(end - first, (int64_t)DEGREE);
    }
    return PHYLONN_OK;
}
