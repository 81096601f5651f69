#include "math/numeric.h"

#include "core/context.h"

#include <math.h>
#include <string.h>

double normal_quantile(double p)
{
    /* Abramowitz and Stegun 26.2.23, good to 5e-4, then one Halley step: good to 1e-9. */
    double tail = MIN(p, 1 - p), t = sqrt(-2 * log(tail));
    double x = t - (2.515517 + t * (0.802853 + t * 0.010328)) /
                       (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
    double step = (0.5 * erfc(x * M_SQRT1_2) - tail) * sqrt(2 * M_PI) * exp(0.5 * x * x);
    x += step / (1 - 0.5 * x * step);
    return p < 0.5 ? -x : x;
}

double chi_square_tail(double x, int freedom)
{
    /* The tail for two more degrees of freedom is one term longer (Abramowitz and Stegun 26.4.8).
     */
    const bool is_odd = freedom % 2;
    double tail = is_odd ? erfc(sqrt(x / 2)) : 0;
    double term = exp(-x / 2) * (is_odd ? sqrt(2 * x / M_PI) : 1);
    for (int reached = 2 + is_odd; reached <= freedom; reached += 2) {
        tail += term;
        term *= x / reached;
    }
    return tail;
}

double halton(int64_t index, int64_t dimension)
{
    static const int64_t primes[HALTON_DIMENSIONS] = {
        2,  3,  5,  7,  11, 13, 17, 19, 23, 29,  31,  37,  41,  43,  47,  53,
        59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127, 131};
    const int64_t base = primes[dimension];
    double value = 0, digit_weight = 1;
    for (; index > 0; index /= base) {
        digit_weight /= (double)base;
        value += digit_weight * (double)(index % base);
    }
    return value;
}

static void merge(double *out, const double *left, const double *middle, const double *end)
{
    const double *right = middle;
    while (left < middle && right < end) { /* no branch on the data: it would be a coin toss */
        bool take_right = *right > *left;
        *out++ = take_right ? *right : *left;
        right += take_right;
        left += !take_right;
    }
    while (left < middle) *out++ = *left++;
    while (right < end) *out++ = *right++;
}

void sort_descending(double *values, double *scratch, int64_t count)
{
    double *from = values, *to = scratch;
    for (int64_t run = 1; run < count; run *= 2) {
        for (int64_t start = 0; start < count; start += 2 * run)
            merge(to + start, from + start, from + MIN(start + run, count),
                  from + MIN(start + 2 * run, count));
        double *merged = to;
        to = from;
        from = merged;
    }
    if (from != values) memcpy(values, from, (size_t)count * sizeof *values);
}

double descending_quantile(const double *values, int64_t count, double level)
{
    double place = (1 - level) * (double)(count - 1), part = place - floor(place);
    const double *above = values + (int64_t)place;
    if (part == 0 || above[0] == above[1]) return above[0];
    return (1 - part) * above[0] + part * above[1];
}

int64_t first_at_least(const float *values, int64_t count, double wanted)
{
    int64_t low = 0, high = count - 1;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (values[middle] < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double golden_fraction(int64_t index)
{
    return fmod(0.5 + 0.6180339887498949 * (double)index, 1);
}
