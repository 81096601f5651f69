/* The four summaries of the Laplacian spectrum (Lewitus and Morlon 2016). */
#include "tree/statistics/statistics.h"

#include <math.h>

enum { GRID = 4096, STRANDS = 8 };

static const double negligible = 1e-12;

/* Computes the second and third central moments. */
static void central_moments(const double *values, int64_t count, double moments[2])
{
    double mean = 0;
    moments[0] = moments[1] = 0;
    for (int64_t i = 0; i < count; i++) mean += values[i] / (double)count;
    for (int64_t i = 0; i < count; i++) {
        double offset = values[i] - mean;
        moments[0] += offset * offset / (double)count;
        moments[1] += offset * offset * offset / (double)count;
    }
}

static int64_t widest_gap(const double *falling, int64_t count)
{
    double widest = 0;
    for (int64_t i = 1; i < count; i++) widest = fmax(widest, falling[i - 1] - falling[i]);
    int64_t at = 1;
    while (falling[at - 1] - falling[at] < widest - negligible * falling[0]) at++;
    return at;
}

static double quantile(const double *falling, int64_t count, double level)
{
    double place = (1 - level) * (double)(count - 1);
    int64_t at = (int64_t)place;
    return falling[at] + (place - (double)at) * (falling[at + 1] - falling[at]);
}

/* Adds exp(-(step (i - centre))^2 / 2) to each density[i]. Along an even grid, the ratio of
 * successive terms itself changes by a constant factor, so two products replace each exp. */
static void add_gaussian(double *density, double centre, double step)
{
    const double reach = 8.5 / step; /* beyond it a term is below 2e-16 */
    int64_t first = (int64_t)fmax(0, ceil(centre - reach)),
            end = (int64_t)fmin(GRID, floor(centre + reach) + 1);
    double terms[STRANDS], ratios[STRANDS], stride = STRANDS * step, decay = exp(-stride * stride);
    for (int i = 0; i < STRANDS; i++) {
        double z = step * ((double)(first + i) - centre);
        terms[i] = exp(-z * z / 2);
        ratios[i] = exp(-stride * (z + stride / 2));
    }
    for (; first < end; first += STRANDS) { /* may run into the grid's padding */
        for (int i = 0; i < STRANDS; i++) {
            density[first + i] += terms[i];
            terms[i] *= ratios[i];
            ratios[i] *= decay;
        }
    }
}

static double peak_density(const double *falling, int64_t count, double deviation, double *density)
{
    double range = quantile(falling, count, 0.75) - quantile(falling, count, 0.25);
    double bandwidth = 0.9 * (range < negligible ? deviation : fmin(deviation, range / 1.34)) *
                       pow((double)count, -0.2);
    double start = falling[count - 1] - 3 * bandwidth,
           spacing = (falling[0] + 3 * bandwidth - start) / (GRID - 1);
    for (int64_t i = 0; i < count; i++)
        add_gaussian(density, (falling[i] - start) / spacing, spacing / bandwidth);
    double peak = 0, area = -(density[0] + density[GRID - 1]) / 2;
    for (int i = 0; i < GRID; i++) {
        peak = MAX(peak, density[i]);
        area += density[i];
    }
    return peak / (area * spacing);
}

phylonn_status spectrum_statistics(phylonn_context *ctx, statistics_job *job)
{
    int64_t count = job->tree->count - 1;
    double *values = statistics_scratch(ctx, job, count + GRID + STRANDS, sizeof *values),
           *out = job->values;
    if (!values) return PHYLONN_ERR_MEMORY;
    double *density = values + count, moments[2], log_moments[2];
    RETURN_IF_FAILED(laplacian_eigenvalues(ctx, job->tree, values));
    while (count > 0 && values[count - 1] < 1) count--;
    if (count < 2) return PHYLONN_OK;

    out[STAT_laplace_spectrum_e] = log(values[0]);
    out[STAT_laplace_spectrum_g] = (double)widest_gap(values, count);
    for (int64_t i = count - 1; i >= 0; i--) values[i] /= values[0]; /* cubes could overflow */
    central_moments(values, count, moments);
    for (int64_t i = 0; i < count; i++) values[i] = log(values[i]);
    central_moments(values, count, log_moments);
    double deviation = sqrt(log_moments[0] * (double)count / (double)(count - 1));
    if (deviation < negligible) return PHYLONN_OK;
    out[STAT_laplace_spectrum_a] = moments[1] / pow(moments[0], 1.5);
    out[STAT_laplace_spectrum_p] = peak_density(values, count, deviation, density);
    return PHYLONN_OK;
}
