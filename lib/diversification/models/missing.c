/* The coefficient for missing species, as a contour sum through the saddle point.
 *
 * With z tilted, each factor generates a geometric count, and the coefficient is the chance that
 * the counts sum to `missing`. The tilt makes that their mean, so a few values of the
 * characteristic function give it, at a cost that does not grow with `missing`. */
#include "diversification/models/likelihood.h"

enum { NODES_AT_ONCE = 8 };

typedef struct tilt {
    double top_odds; /* the mean count of a factor of the oldest age */
    double mean, variance;
} tilt;

static double times_counted(const likelihood *data, int64_t index)
{
    return index == 0 ? (double)data->founders : 1;
}

/* `odds` holds each u over the largest. The mean is concave in `top_odds`, so Newton's steps rise
 * to the root. */
static tilt find_saddle(const likelihood *data)
{
    tilt at = {0};
    for (;;) {
        double slope = 0;
        at.mean = at.variance = 0;
        for (int64_t i = 0; i <= data->splits; i++) {
            double share = data->odds[i], shrink = 1 / (1 + (1 - share) * at.top_odds);
            double odds = share * at.top_odds * shrink, weight = 2 * times_counted(data, i);
            at.mean += weight * odds;
            at.variance += weight * odds * (1 + odds);
            slope += weight * share * shrink * shrink;
        }
        double gap = (double)data->missing - at.mean;
        if (!(gap * gap > 0.01 * at.variance)) return at;
        at.top_odds += gap / slope;
    }
}

/* Adds the terms of a few nodes from `first` on. Returns the size of the last, which no later term
 * exceeds. */
static double add_nodes(const likelihood *data, int64_t first, double nodes, double *sum)
{
    double versine[NODES_AT_ONCE], sine[NODES_AT_ONCE], x[NODES_AT_ONCE], y[NODES_AT_ONCE];
    for (int j = 0; j < NODES_AT_ONCE; j++) {
        double half = M_PI * (double)(first + j) / nodes;
        versine[j] = 2 * sin(half) * sin(half);
        sine[j] = 2 * sin(half) * cos(half);
        x[j] = 1;
        y[j] = 0;
    }
    for (int64_t i = 1 - data->founders; i <= data->splits; i++) {
        const double odds = data->odds[MAX(i, 0)];
        for (int j = 0; j < NODES_AT_ONCE; j++) {
            double a = 1 + odds * versine[j], b = odds * sine[j], real = x[j] * a - y[j] * b;
            y[j] = x[j] * b + y[j] * a;
            x[j] = real;
        }
    }
    double size = 0;
    for (int j = 0; j < NODES_AT_ONCE; j++) {
        size = 1 / (x[j] * x[j] + y[j] * y[j]);
        if (!(size > 1e-30) || 2 * (double)(first + j) > nodes) return 0;
        double turn = 2 * M_PI * (double)(first + j) * ((double)data->missing / nodes);
        double real = (x[j] * x[j] - y[j] * y[j]) * size, imaginary = 2 * x[j] * y[j] * size;
        *sum += 2 * size * (real * cos(turn) + imaginary * sin(turn));
    }
    return size;
}

double log_missing_coefficient(likelihood *data)
{
    double largest = -expm1(data->log_single[0]);
    for (int64_t i = 0; i <= data->splits; i++)
        data->odds[i] = MIN(1.0, -expm1(data->log_single[i]) / largest);
    tilt at = find_saddle(data);
    double log_scale = (double)data->missing * (log(largest) + log1p(1 / at.top_odds));
    for (int64_t i = 0; i <= data->splits; i++) {
        data->odds[i] *= at.top_odds / (1 + (1 - data->odds[i]) * at.top_odds);
        log_scale += 2 * times_counted(data, i) * log1p(data->odds[i]);
    }
    /* A sum that is `nodes` from the mean would be mistaken for it; its chance is below e^-rarity.
     */
    double rarity = 4 - log(data->tolerance), sum = 1;
    double nodes = 1 + 2 * ceil(sqrt(rarity * at.variance / 2) + rarity * (1 + at.top_odds) / 2);
    int64_t first = 1;
    while (add_nodes(data, first, nodes, &sum) * (double)first > 0.01 * data->tolerance)
        first += NODES_AT_ONCE;
    data->work += NANOSECOND * (double)(data->tips + 30) * (double)(30 + first) / 2;
    return log_scale + log(sum / nodes);
}
