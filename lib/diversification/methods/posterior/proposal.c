#include "diversification/methods/posterior/proposal.h"

#include "math/numeric.h"

enum { FIT_ROUNDS = 25 };

gaussian gaussian_standard(void)
{
    gaussian g = {.weight = 1};
    for (int i = 0; i < MAX_FITTED; i++) g.precision[i] = 1;
    return g;
}

double gaussian_density(const gaussian *g, int dimensions, const double *z)
{
    double offsets[MAX_FITTED], squares = 0, height = g->weight;
    for (int i = 0; i < dimensions; i++) {
        double normal = offsets[i] = z[i] - g->mean[i];
        for (int j = 0; j < i; j++) normal += g->coupling[i][j] * offsets[j];
        normal *= g->precision[i];
        squares += normal * normal;
        height *= g->precision[i];
    }
    return squares < 1000 ? height * exp(-squares / 2) : 0;
}

void gaussian_draw(const gaussian *g, int dimensions, int64_t index, double *z)
{
    double offsets[MAX_FITTED];
    for (int i = 0; i < dimensions; i++) {
        offsets[i] = normal_quantile(halton(index, i)) / g->precision[i];
        for (int j = 0; j < i; j++) offsets[i] -= g->coupling[i][j] * offsets[j];
        z[i] = g->mean[i] + offsets[i];
    }
}

bool proposal_from_network(const float *outputs, mixture_shape shape, proposal *out)
{
    const int64_t width = mixture_component_width(shape);
    *out = (proposal){.dimensions = (int)shape.dimensions, .count = (int)shape.components};
    for (int64_t i = 0; i < shape.components * width; i++)
        if (!(fabsf(outputs[i]) < 300)) return false;
    double total = 0;
    for (gaussian *g = out->parts; g < out->parts + out->count; g++, outputs += width) {
        const float *coupling = outputs + 1 + 2 * shape.dimensions;
        total += g->weight = exp((double)outputs[0]);
        for (int i = 0; i < out->dimensions; i++) {
            g->mean[i] = outputs[1 + i];
            g->precision[i] = exp(fmax(-3, fmin(outputs[1 + out->dimensions + i], 20)));
            for (int j = 0; j < i; j++) g->coupling[i][j] = *coupling++;
        }
    }
    for (int c = 0; c < out->count; c++) out->parts[c].weight /= total;
    return true;
}

/* Sums about `origin`. Of `second`, the lower triangle is kept. */
typedef struct moment_sums {
    double weight, first[MAX_FITTED], second[MAX_FITTED][MAX_FITTED];
} moment_sums;

static void add_point(moment_sums *sums, int dimensions, const double *z, const double *origin,
                      double weight)
{
    sums->weight += weight;
    for (int i = 0; i < dimensions; i++) {
        sums->first[i] += weight * (z[i] - origin[i]);
        for (int j = 0; j <= i; j++)
            sums->second[i][j] += weight * (z[i] - origin[i]) * (z[j] - origin[j]);
    }
}

/* The scatter about the mean. */
static double scatter(const moment_sums *sums, int i, int j)
{
    return sums->second[i][j] - sums->first[i] * sums->first[j] / sums->weight;
}

/* A part with few points borrows its spread from `all`, so that it cannot collapse. */
static gaussian from_moments(const moment_sums *own, const moment_sums *all, int dimensions,
                             const double *origin)
{
    gaussian g = {.weight = own->weight / all->weight};
    double covariance[MAX_FITTED][MAX_FITTED];
    for (int i = 0; i < dimensions; i++) {
        g.mean[i] = origin[i] + own->first[i] / own->weight;
        for (int j = 0; j <= i; j++)
            covariance[i][j] = covariance[j][i] =
                (1.1 * scatter(own, i, j) + 0.5 * scatter(all, i, j) / all->weight) /
                (own->weight + 0.5);
        covariance[i][i] += 1e-10 + 0.1 * covariance[i][i] / (own->weight + 1);
    }
    for (int j = 0; j < dimensions; j++) { /* Gaussian elimination leaves the couplings */
        g.precision[j] = 1 / sqrt(covariance[j][j]);
        for (int i = j + 1; i < dimensions; i++) {
            double factor = covariance[i][j] / covariance[j][j];
            for (int k = j; k < dimensions; k++) covariance[i][k] -= factor * covariance[j][k];
            for (int k = 0; k < j; k++) g.coupling[i][k] -= factor * g.coupling[j][k];
            g.coupling[i][j] = -factor;
        }
    }
    return g;
}

void proposal_fit(const weighted_point *points, int64_t count, proposal *out)
{
    const int dimensions = out->dimensions;
    const double *origin = points->z;
    moment_sums all = {0};
    for (int64_t p = 0; p < count; p++)
        add_point(&all, dimensions, points[p].z, origin, points[p].weight);
    const gaussian whole = from_moments(&all, &all, dimensions, origin);
    for (int c = 0; c < out->count; c++) {
        out->parts[c] = whole;
        gaussian_draw(&whole, dimensions, c + 1, out->parts[c].mean);
        for (int i = 0; i < dimensions; i++) out->parts[c].precision[i] *= 1.5;
    }
    for (int round = 0; round < FIT_ROUNDS; round++) {
        moment_sums sums[MIXTURE_MAX_COMPONENTS] = {0};
        for (const weighted_point *point = points; point < points + count; point++) {
            double shares[MIXTURE_MAX_COMPONENTS], total = 0;
            for (int c = 0; c < out->count; c++)
                total += shares[c] =
                    gaussian_density(&out->parts[c], dimensions, point->z) + 1e-200;
            for (int c = 0; c < out->count; c++)
                add_point(&sums[c], dimensions, point->z, origin,
                          point->weight * MAX(shares[c] / total, 1e-30));
        }
        for (int c = 0; c < out->count; c++)
            out->parts[c] = from_moments(&sums[c], &all, dimensions, origin);
    }
}
