/* Gamma rates across sites, at the cost of a few of them.
 *
 * A site's posterior rate is narrow, so sites of like rates are grouped, and each group's integral
 * over the gamma is taken by a rule that is placed on its posterior. Such a rule lets lengths drift
 * together by a few percent, so the tree's scale is best taken from this fit. */
#include "core/memory.h"
#include "sequence/likelihood/tree_search.h"

#include <stdlib.h>

/* Likelihoods are computed at the coarse rates, and their logs interpolated to the fine. */
enum { COARSE = 10, BETWEEN = 5, FINE = (COARSE - 1) * BETWEEN + 1, MOMENTS = 3 };

#define FASTEST 20.0

typedef struct pattern_rate {
    float mean, square, count;
    int32_t place;
} pattern_rate;

typedef struct rate_fit {
    const kernel_table *kernels;
    site_table *sites;
    double log_slowest, spacing; /* of the fine rates */
    float *coarse, *fine, *moments;
    pattern_rate *patterns;
} rate_fit;

static void multiply(const rate_fit *fit, float *c, const float *a, const float *b, int64_t rows,
                     int64_t inner)
{
    const int64_t places = site_places(fit->sites);
    fit->kernels->multiply_rowwise(
        NULL, &(product){c, a, b, rows, places, inner, places, inner, places, false, false, false});
}

static phylonn_status find_coarse_logs(phylonn_context *ctx, site_tree *p, rate_fit *fit)
{
    fit->log_slowest = log(fmin(0.02, 0.2 / unrooted_total(&p->tree)));
    fit->spacing = (log(FASTEST) - fit->log_slowest) / (FINE - 1);
    for (int k = 0; k < COARSE; k++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        const double rate = exp(fit->log_slowest + k * BETWEEN * fit->spacing);
        site_tree_logs(p, rate, fit->coarse + k * site_places(fit->sites));
    }
    return PHYLONN_OK;
}

/* Interpolates the likelihoods to the fine rates, by Lagrange's cubic through the four nearest
 * coarse ones. They are left relative to each site's greatest. */
static void interpolate(const rate_fit *fit)
{
    const int64_t places = site_places(fit->sites);
    float weights[FINE][COARSE] = {0};
    for (int j = 0; j < FINE; j++) {
        const int first = MIN(MAX(j / BETWEEN - 1, 0), COARSE - 4);
        for (int k = first; k < first + 4; k++) {
            weights[j][k] = 1;
            for (int other = first; other < first + 4; other++)
                if (other != k)
                    weights[j][k] *= ((float)j / BETWEEN - (float)other) / (float)(k - other);
        }
    }
    multiply(fit, fit->fine, weights[0], fit->coarse, FINE, COARSE);
    for (float *site = fit->fine; site < fit->fine + places; site++) {
        float top = site[0];
        for (int j = 1; j < FINE; j++) top = MAX(top, site[j * places]);
        for (int j = 0; j < FINE; j++) site[j * places] = MAX(site[j * places] - top, -40);
    }
    fit->kernels->exp(NULL, fit->fine, FINE * places);
}

typedef struct gamma_logs {
    double shape, mean;
} gamma_logs;

/* Computes the first `count` moments of the rate over its mean, under prior times likelihood. The
 * slowest rate stands for all below it. */
static void find_moments(const rate_fit *fit, gamma_logs at, int count)
{
    const double alpha = exp(at.shape);
    double masses[FINE], rates[FINE], total = 0;
    for (int j = 0; j < FINE; j++) {
        const double log_rate = fit->log_slowest + j * fit->spacing - at.mean;
        rates[j] = exp(log_rate);
        masses[j] = exp(fmax(alpha * (log_rate - rates[j] + 1), -30)) *
                    (j ? fit->spacing : fit->spacing / 2 + 1 / alpha);
        total += masses[j];
    }
    float weights[MOMENTS][FINE];
    for (int j = 0; j < FINE; j++) {
        const double rate = j ? rates[j] : rates[j] * alpha / (alpha + 1);
        weights[0][j] = (float)(masses[j] / total);
        weights[1][j] = (float)(weights[0][j] * rate);
        weights[2][j] = (float)(weights[1][j] * (j ? rate : rates[j] * (alpha + 1) / (alpha + 2)));
    }
    multiply(fit, fit->moments, weights[0], fit->fine, count, FINE);
}

/* Returns the log-likelihood of the gamma's shape and mean, plus weak log-normal priors about 1. */
static double score(const rate_fit *fit, gamma_logs at)
{
    find_moments(fit, at, 1);
    double sum = -at.shape * at.shape - at.mean * at.mean;
    for (int64_t i = 0; i < fit->sites->patterns; i++)
        sum += fit->sites->counts[i] * logf(fit->moments[i]);
    return fabs(at.shape) < 3.5 && fabs(at.mean) < 2 ? sum : -INFINITY;
}

/* Finds the gamma of the best score, by a compass search. */
static gamma_logs fit_gamma(const rate_fit *fit, double alpha)
{
    gamma_logs best = {log(alpha), 0};
    double best_score = score(fit, best);
    for (int halvings = 2; halvings < 9; halvings++) {
        const double step = ldexp(1, -halvings);
        const gamma_logs moves[] = {{2 * step, 0}, {0, step}, {-2 * step, 0}, {0, -step}};
        for (int way = 0, failures = 0; failures < 4;) {
            const gamma_logs tried = {best.shape + moves[way].shape, best.mean + moves[way].mean};
            const double tried_score = score(fit, tried);
            if (tried_score > best_score) {
                best = tried;
                best_score = tried_score;
                failures = 0;
            } else {
                way = (way + 1) % 4;
                failures++;
            }
        }
    }
    return best;
}

static int compare_rates(const void *left, const void *right)
{
    const pattern_rate *a = left, *b = right;
    return a->mean != b->mean ? (a->mean > b->mean) - (a->mean < b->mean) : a->place - b->place;
}

static void sort_sites(const rate_fit *fit)
{
    site_table *sites = fit->sites;
    const int64_t places = site_places(sites);
    const float *moments = fit->moments;
    for (int32_t i = 0; i < sites->patterns; i++)
        fit->patterns[i] =
            (pattern_rate){moments[places + i] / moments[i], moments[2 * places + i] / moments[i],
                           sites->counts[i], i};
    qsort(fit->patterns, (size_t)sites->patterns, sizeof *fit->patterns, compare_rates);
    for (int64_t i = 0; i < sites->patterns; i++) sites->counts[i] = fit->patterns[i].count;
    for (int64_t leaf = 0; leaf < sites->leaves; leaf++) {
        uint32_t *masks = sites->masks + leaf * places;
        const uint32_t *old = memcpy(sites->terms, masks, (size_t)places * sizeof *masks);
        for (int64_t i = 0; i < sites->patterns; i++) masks[i] = old[fit->patterns[i].place];
    }
}

/* A rule for integrals over r^alpha e^(-alpha r), where the posterior is near a gamma of shape `a`
 * and rate `b`. The weights are logs, and leave out that factor. */
typedef struct rule {
    double rates[DNA_RATES], weights[DNA_RATES];
} rule;

static rule laguerre_rule(double a, double b)
{
    rule made = {0};
    for (int k = 0; k < PROTEIN_RATES; k++) {
        made.rates[k] = (a + 1 + (2 * k - 1) * sqrt(a + 1)) / b;
        made.weights[k] = b * made.rates[k] - (a + 1) * log(made.rates[k]);
    }
    return made;
}

/* Returns a rule that is even in the log, which suits a likelihood that saturates. The first rate
 * stands for all below. */
static rule trapezoid_rule(double a, double b)
{
    const double low = -2.1 / sqrt(a) - 0.8 / a, high = log1p(2.3 / sqrt(a) + 0.7 / a),
                 spacing = (high - low) / (DNA_RATES - 1);
    rule made;
    for (int k = 0; k < DNA_RATES; k++) {
        made.rates[k] = a / b * exp(low + k * spacing);
        made.weights[k] = k ? 0 : -log(-expm1(-a * (1 - exp(low - spacing / 2)) * spacing));
    }
    return made;
}

static void place_rates(const rate_fit *fit, int64_t group, double alpha)
{
    double count = 1e-9, mean = 1e-9, square = 2e-9;
    for (int64_t i = group * SITE_GROUP; i < MIN((group + 1) * SITE_GROUP, fit->sites->patterns);
         i++) {
        const pattern_rate *site = &fit->patterns[i];
        count += site->count;
        mean += site->count * site->mean;
        square += site->count * site->square;
    }
    const double a = 1 / fmax(square * count / (mean * mean) - 1, fit->spacing * fit->spacing / 8),
                 b = a * count / mean;
    const int64_t rates = fit->sites->group_rates;
    rule chosen = rates == DNA_RATES ? trapezoid_rule(a, b) : laguerre_rule(a, b);
    double top = -INFINITY;
    for (int k = 0; k < rates; k++) {
        chosen.weights[k] += alpha * (log(chosen.rates[k]) - chosen.rates[k]);
        top = fmax(top, chosen.weights[k]);
    }
    for (int k = 0; k < rates; k++)
        sites_set_rate(fit->sites, group * rates + k, chosen.rates[k],
                       exp(fmax(chosen.weights[k] - top, -20)));
}

static void refit(site_tree *p, const rate_fit *fit, double *alpha)
{
    interpolate(fit);
    const gamma_logs best = fit_gamma(fit, *alpha);
    *alpha = exp(best.shape);
    find_moments(fit, best, MOMENTS);
    sort_sites(fit);
    for (int64_t group = 0; group < p->sites.shape.groups; group++) place_rates(fit, group, *alpha);
    unrooted_scale(&p->tree, exp(best.mean));
    site_tree_forget(p);
}

phylonn_status fit_site_rates(phylonn_context *ctx, site_tree *p, double *alpha)
{
    const int64_t places = site_places(&p->sites);
    rate_fit fit = {.kernels = host_kernels(ctx),
                    .sites = &p->sites,
                    .coarse = mem_zeroed(ctx, (COARSE + FINE + MOMENTS) * places, sizeof(float)),
                    .patterns = mem_alloc(ctx, places, sizeof(pattern_rate))};
    phylonn_status status =
        fit.coarse && fit.patterns ? find_coarse_logs(ctx, p, &fit) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) {
        fit.fine = fit.coarse + COARSE * places;
        fit.moments = fit.fine + FINE * places;
        refit(p, &fit, alpha);
    }
    mem_free(fit.coarse);
    mem_free(fit.patterns);
    return status;
}
