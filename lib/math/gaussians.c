#include "math/gaussians.h"

#include "core/memory.h"

enum { FIT_ROUNDS = 25 };

phylonn_status gaussian_append(phylonn_context *ctx, gaussian_list *list, const gaussian *source)
{
    const int64_t size = gaussian_size(list->dimensions);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, list->numbers, (list->count + 1) * size));
    const gaussian added = gaussian_at(list, list->count++);
    for (int64_t i = 0; i < size; i++) added.weight[i] = source ? source->weight[i] : 0;
    if (source) return PHYLONN_OK;
    *added.weight = 1;
    for (int64_t i = 0; i < list->dimensions; i++) added.precision[i] = 1;
    return PHYLONN_OK;
}

void gaussian_draw(gaussian g, int64_t index, double *z)
{
    /* In many dimensions, the coordinates of consecutive Halton points move together. Leaping by a
     * prime that is none of the sequence's bases breaks that up (Kocis and Whiten 1997). */
    const int64_t point = g.dimensions > 16 ? 409 * index : index;
    double offsets[HALTON_DIMENSIONS];
    for (int64_t i = 0; i < g.dimensions; i++) {
        offsets[i] = normal_quantile(halton(point, i)) / g.precision[i];
        for (int64_t j = 0; j < i; j++) offsets[i] -= g.coupling[i * g.dimensions + j] * offsets[j];
        z[i] = g.mean[i] + offsets[i];
    }
}

/* The weighted sums of points, and of their products, about an origin. Only the lower triangle of
 * `second` is filled. */
typedef struct moment_sums {
    int64_t dimensions;
    const double *origin;
    double weight, *first, *second;
} moment_sums;

static void clear_sums(moment_sums *sums)
{
    sums->weight = 0;
    memset(sums->first, 0, (size_t)(sums->dimensions * (1 + sums->dimensions)) * sizeof(double));
}

static void add_point(moment_sums *sums, const double *z, double weight)
{
    const double *origin = sums->origin;
    sums->weight += weight;
    for (int64_t i = 0; i < sums->dimensions; i++) {
        const double weighted = weight * (z[i] - origin[i]);
        sums->first[i] += weighted;
        for (int64_t j = 0; j <= i; j++)
            sums->second[i * sums->dimensions + j] += weighted * (z[j] - origin[j]);
    }
}

/* Returns the scatter about the mean. */
static double scatter(const moment_sums *sums, int64_t i, int64_t j)
{
    return sums->second[i * sums->dimensions + j] - sums->first[i] * sums->first[j] / sums->weight;
}

/* A part with few points borrows its spread from `all`, so that it cannot collapse. */
static void set_from_moments(const moment_sums *own, const moment_sums *all, gaussian g)
{
    const int64_t n = g.dimensions;
    double covariance[HALTON_DIMENSIONS][HALTON_DIMENSIONS];
    *g.weight = own->weight / all->weight;
    memset(g.coupling, 0, (size_t)(n * n) * sizeof(double));
    for (int64_t i = 0; i < n; i++) {
        g.mean[i] = own->origin[i] + own->first[i] / own->weight;
        for (int64_t j = 0; j <= i; j++)
            covariance[i][j] = covariance[j][i] =
                (1.1 * scatter(own, i, j) + 0.5 * scatter(all, i, j) / all->weight) /
                (own->weight + 0.5);
        covariance[i][i] += 1e-10 + 0.1 * covariance[i][i] / (own->weight + 1);
    }
    for (int64_t j = 0; j < n; j++) { /* Gaussian elimination leaves the couplings. */
        g.precision[j] = 1 / sqrt(covariance[j][j]);
        for (int64_t i = j + 1; i < n; i++) {
            double factor = covariance[i][j] / covariance[j][j];
            for (int64_t k = j; k < n; k++) covariance[i][k] -= factor * covariance[j][k];
            for (int64_t k = 0; k < j; k++) g.coupling[i * n + k] -= factor * g.coupling[j * n + k];
            g.coupling[i * n + j] = -factor;
        }
    }
}

/* Shares each point among the parts by their densities there, and refits each part to its share. */
static void improve_fit(const weighted_point *points, int64_t count, const moment_sums *all,
                        moment_sums *sums, gaussian_list *mixture)
{
    for (int64_t c = 0; c < mixture->count; c++) clear_sums(&sums[c]);
    for (const weighted_point *point = points; point < points + count; point++) {
        double shares[MOST_FITTED_GAUSSIANS], total = 0;
        for (int64_t c = 0; c < mixture->count; c++) {
            shares[c] = gaussian_density(gaussian_at(mixture, c), point->z) + 1e-200;
            total += shares[c];
        }
        for (int64_t c = 0; c < mixture->count; c++)
            add_point(&sums[c], point->z, point->weight * MAX(shares[c] / total, 1e-30));
    }
    for (int64_t c = 0; c < mixture->count; c++)
        set_from_moments(&sums[c], all, gaussian_at(mixture, c));
}

phylonn_status gaussians_fit(phylonn_context *ctx, const weighted_point *points, int64_t count,
                             int64_t parts, gaussian_list *mixture)
{
    const int64_t n = mixture->dimensions, size = gaussian_size(n);
    /* The sums of each part, and then those of all points, lie past the end of the list. */
    RETURN_IF_FAILED(MEM_RESERVE(ctx, mixture->numbers, (2 * parts + 1) * size));
    moment_sums sums[MOST_FITTED_GAUSSIANS + 1] = {0}, *all = &sums[parts];
    for (int64_t c = 0; c <= parts; c++) {
        double *first = mixture->numbers + (parts + c) * size;
        sums[c] = (moment_sums){n, points->z, 0, first, first + n};
    }
    clear_sums(all);
    for (int64_t p = 0; p < count; p++) add_point(all, points[p].z, points[p].weight);
    /* Each part starts at a draw from one Gaussian over all the points, and is narrower than that.
     */
    mixture->count = parts;
    for (int64_t c = 0; c < parts; c++) {
        const gaussian part = gaussian_at(mixture, c);
        set_from_moments(all, all, part);
        gaussian_draw(part, c + 1, part.mean);
        for (int64_t i = 0; i < n; i++) part.precision[i] *= 1.5;
    }
    for (int round = 0; round < FIT_ROUNDS; round++) improve_fit(points, count, all, sums, mixture);
    return PHYLONN_OK;
}
