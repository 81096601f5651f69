/* Draws are spread over a fine histogram, each shared between its two nearest bins. The bins are
 * even in a key that is about the logarithm, squeezed so that they are finest around the mean. */
#include "math/quantiles.h"

#include "core/context.h"

#include <math.h>
#include <string.h>

enum { BINS = 1024, STRANDS = 4 };

/* Separate strands let the compiler vectorise without reordering a sum. */
typedef struct strand_sums {
    float total[STRANDS], first[STRANDS], second[STRANDS];
} strand_sums;

static void add_draw(strand_sums *sums, int strand, float offset, float weight)
{
    sums->total[strand] += weight;
    sums->first[strand] += weight * offset;
    sums->second[strand] += weight * offset * offset;
}

moments weighted_moments(const float *values, const float *weights, int64_t count)
{
    strand_sums sums = {0};
    float origin = values[0];
    int64_t whole = count - count % STRANDS;
    for (int64_t start = 0; start < whole; start += STRANDS)
#pragma GCC unroll 1
        for (int i = 0; i < STRANDS; i++)
            add_draw(&sums, i, values[start + i] - origin, weights[start + i]);
    for (int64_t i = whole; i < count; i++) add_draw(&sums, 0, values[i] - origin, weights[i]);
    double weight = 0, mean = 0, square = 0;
    for (int i = 0; i < STRANDS; i++) {
        weight += sums.total[i];
        mean += sums.first[i];
        square += sums.second[i];
    }
    mean /= weight;
    return (moments){origin + mean, sqrt(fmax(0, square / weight - mean * mean))};
}

/* A positive float's bits rise with it, as a piecewise linear logarithm. */
static int32_t bits_of(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double value_of(double bits)
{
    double octaves = bits * 0x1p-23, whole = floor(octaves);
    return whole < 1 ? octaves * 0x1p-126 : ldexp(1 + octaves - whole, (int)whole - 127);
}

static void fill_bins(const float *weights, int64_t count, moments key, float *keys, double *bins)
{
    float centre = (float)key.mean, reach = (float)(2 * key.deviation);
    for (int64_t i = 0; i < count; i++) {
        float offset = keys[i] - centre;
        float place = BINS / 2.0F * (1 + offset / (reach + fabsf(offset)));
        keys[i] = place >= 0 ? MIN(place, (float)BINS) : 0;
    }
    for (int64_t i = 0; i < count; i++) {
        int32_t bin = (int32_t)keys[i];
        float upper = weights[i] * (keys[i] - (float)bin);
        bins[bin] += weights[i] - upper;
        bins[bin + 1] += upper;
    }
    for (int bin = 1; bin <= BINS; bin++) bins[bin] += bins[bin - 1];
}

static int first_bin_past(const double *cumulative, double weight)
{
    int low = 0, high = BINS;
    while (low < high) {
        int middle = (low + high) / 2;
        if (cumulative[middle] <= weight)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns the key at a level, averaged over a narrow band of levels. At one level alone, it would
 * jump across empty bins. */
static double key_at_level(const double *cumulative, moments key, double level)
{
    double reach = fmin(0.01, 0.1 * fmin(level, 1 - level)), sum = 0;
    double from = (level - reach) * cumulative[BINS], to = (level + reach) * cumulative[BINS];
    for (int bin = first_bin_past(cumulative, from); bin <= BINS; bin++) {
        double before = bin ? cumulative[bin - 1] : 0;
        double start = fmax(before, from), end = fmin(cumulative[bin], to);
        if (before >= to) break;
        if (end > start)
            sum += (end - start) *
                   (bin - 0.5 + ((start + end) / 2 - before) / (cumulative[bin] - before));
    }
    double squeezed = fmax(-0.999, fmin(2 * sum / (to - from) / BINS - 1, 0.999));
    return key.mean + 2 * key.deviation * squeezed / (1 - fabs(squeezed));
}

void weighted_quantiles(const float *values, const float *weights, int64_t count, float *scratch,
                        const double *levels, int64_t level_count, double *quantiles)
{
    int32_t origin = bits_of(values[0]), signs = 0, differences = 0;
    for (int64_t i = 0; i < count; i++) {
        int32_t bits = bits_of(values[i]);
        signs |= bits;
        differences |= bits ^ origin;
        scratch[i] = (float)((bits & INT32_MAX) - (origin & INT32_MAX));
    }
    bool is_positive = signs >= 0;
    if (!is_positive) memcpy(scratch, values, (size_t)count * sizeof *values);
    moments key = weighted_moments(scratch, weights, count);
    double bins[BINS + 2] = {0};
    fill_bins(weights, count, key, scratch, bins);
    for (int64_t i = 0; i < level_count; i++) {
        double found = key_at_level(bins, key, levels[i]);
        if (is_positive) found = value_of(fmax(0, fmin(found + origin, INT32_MAX)));
        quantiles[i] = differences ? found : values[0];
    }
}
