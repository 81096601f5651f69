/* The birth-death likelihood of Nee, May and Harvey (1994), given that both crown lineages survive,
 * with a known number of missing species (Etienne et al. 2012). Time is in crown ages. */
#include "oracles/oracles.h"
#include "tree/chronogram.h"

enum { COARSE = 48, FINE = 96 };

/* The log of the coefficient of z^missing in the product of (1 - u z)^-2, by the saddle point with
 * its first correction: within 0.01 of the truth, and smooth, so the grid's ratios are closer. */
static double log_coefficient(const double *u, int64_t count, double missing)
{
    double low = 0, high = 1 / u[0], z = high * missing / (missing + 2 * (double)count), k[4] = {0};
    for (int iteration = 0; iteration < 100; iteration++) {
        memset(k, 0, sizeof k);
        for (int64_t i = 0; i < count; i++) { /* cumulants of a sum of geometric variables */
            double mean = u[i] * z / (1 - u[i] * z), variance = mean * (1 + mean);
            k[0] += 2 * mean;
            k[1] += 2 * variance;
            k[2] += 2 * variance * (1 + 2 * mean);
            k[3] += 2 * variance * (1 + 6 * variance);
        }
        if (fabs(k[0] - missing) < 1e-4 * sqrt(k[1])) break;
        *(k[0] > missing ? &high : &low) = z;
        double next = z * (1 + (missing - k[0]) / k[1]);
        z = next > low && next < high ? next : (low + high) / 2;
    }
    double result = -missing * log(z) - 0.5 * log(2 * M_PI * k[1]);
    for (int64_t i = 0; i < count; i++) result -= 2 * log1p(-u[i] * z);
    return result + log1p(k[3] / (8 * k[1] * k[1]) - 5 * k[2] * k[2] / (24 * pow(k[1], 3)));
}

static double log_likelihood(const chronogram *dated, double missing, double lambda,
                             double turnover, double *u)
{
    double net = lambda * (1 - turnover), result = ((double)dated->tips - 2) * log(lambda);
    for (int64_t i = 0; i < dated->tips; i++) { /* the crown counts twice */
        double age = dated->ages[MAX(i - 1, 0)] / dated->crown_age;
        double odds = lambda * expm1(net * age) / net, log_h = -log1p(odds);
        result += i < 2 ? log_h : net * age + 2 * log_h;
        u[i] = odds / (1 + odds);
    }
    return missing > 0 ? result + log_coefficient(u, dated->tips, missing) : result;
}

typedef struct cell {
    double values[2], weight;
} cell;

/* Even in log lambda and in turnover, as the prior is. Returns the highest log-likelihood. */
static double fill_grid(const chronogram *dated, double missing, double box[2][2], int side,
                        cell *cells)
{
    double *u = mem_alloc(ctx, dated->tips, sizeof *u), best = -INFINITY;
    for (int i = 0; i < side * side; i++) {
        /* A Fibonacci-like lattice, so that every point has its own lambda and its own turnover. */
        double places[2] = {(i + 0.5) / (side * side), fmod((i + 0.5) * 0.6180339887498949, 1)};
        for (int axis = 0; axis < 2; axis++)
            cells[i].values[axis] = box[axis][0] + places[axis] * (box[axis][1] - box[axis][0]);
        cells[i].weight =
            log_likelihood(dated, missing, exp(cells[i].values[0]), cells[i].values[1], u);
        best = fmax(best, cells[i].weight);
    }
    mem_free(u);
    return best;
}

static void shrink_box(const cell *cells, double best, double box[2][2])
{
    for (int axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY,
               margin = 2 * (box[axis][1] - box[axis][0]) / COARSE;
        for (int i = 0; i < COARSE * COARSE; i++) {
            if (!(cells[i].weight > best - 14)) continue;
            low = fmin(low, cells[i].values[axis]);
            high = fmax(high, cells[i].values[axis]);
        }
        box[axis][0] = fmax(box[axis][0], low - margin);
        box[axis][1] = fmin(box[axis][1], high + margin);
    }
}

static int by_first_value(const void *a, const void *b)
{
    double x = ((const cell *)a)->values[0], y = ((const cell *)b)->values[0];
    return (x > y) - (x < y);
}

void bd_grid_posterior(const phylonn_tree *tree, int64_t species, double quartiles[2][3])
{
    static cell cells[FINE * FINE];
    chronogram dated = {0};
    const tree_requirements required = {.tolerance = DEFAULT_TOLERANCE,
                                        .min_tips = MIN_TIPS_FOR_RATES};
    assert_ok(chronogram_fill(ctx, tree, required, &dated));
    double box[2][2] = {{log(0.5), log(100)}, {0, 0.99}}, missing = (double)(species - dated.tips),
           total = 0;
    shrink_box(cells, fill_grid(&dated, missing, box, COARSE, cells), box);
    double best = fill_grid(&dated, missing, box, FINE, cells);
    for (cell *c = cells; c < cells + COUNT_OF(cells); c++) {
        double lambda = exp(c->values[0]) / dated.crown_age;
        *c = (cell){{lambda, lambda * c->values[1]},
                    c->weight > best - 50 ? exp(c->weight - best) : 0};
        total += c->weight;
    }
    for (int parameter = 0; parameter < 2; parameter++) {
        qsort(cells, COUNT_OF(cells), sizeof *cells, by_first_value);
        double below = 0;
        for (cell *c = cells; c < cells + COUNT_OF(cells); c++) {
            for (int q = 0; q < 3; q++)
                if (below <= total * (q + 1) / 4) quartiles[parameter][q] = c->values[0];
            below += c->weight;
            c->values[0] = c->values[1];
        }
    }
    chronogram_release(&dated);
}
