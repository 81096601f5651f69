/* The likelihood of Nee, May and Harvey (1994) for rates that change. With R the log growth, a
 * surviving lineage has 1 + the integral of lambda(s) e^R(s) descendants on average. */
#include "diversification/models/tdbd/tdbd.h"

enum { MOST_PIECES = 100000 };

/* What lies this far below the integral, in log units, is not added. */
#define NEGLIGIBLE 45

/* That integral, over lambda, is `sum` times e^level. */
typedef struct growth_integral {
    double sum, level;
    int64_t pieces;
} growth_integral;

static double log_integrand(const double *parameters, double age)
{
    return log_growth(parameters, age) + parameters[ALPHA] * age;
}

/* Adds a piece by Gauss-Legendre quadrature with six points, which is good to
 * 1e-12 over a span of 2/pace. */
static void add_piece(const double *parameters, double from, double span, growth_integral *integral)
{
    static const double nodes[] = {0.2386191860831969, 0.6612093864662645, 0.9324695142031521};
    static const double weights[] = {0.4679139345726910, 0.3607615730481386, 0.1713244923791704};
    double half = span / 2, middle = from + half;
    for (int i = 0; i < COUNT_OF(nodes); i++)
        for (int side = -1; side <= 1; side += 2)
            integral->sum +=
                half * weights[i] *
                exp(log_integrand(parameters, middle + side * half * nodes[i]) - integral->level);
}

static bool integrate(const double *p, double from, double to, growth_integral *integral)
{
    /* The integrand has at most one turning point. */
    double turning = log((p[MU] - p[ALPHA]) / p[LAMBDA]) / p[ALPHA], level = log_integrand(p, to);
    if (turning > from && turning < to) level = MAX(level, log_integrand(p, turning));
    if (level > integral->level) {
        integral->sum *= exp(integral->level - level);
        integral->level = level;
    }
    for (int pieces = 0; from < to; pieces++, integral->pieces++) {
        double span = MIN(to - from, 1 / fabs(p[ALPHA]));
        double fastest = MAX(pace(p, p[LAMBDA] * exp(p[ALPHA] * from)),
                             pace(p, p[LAMBDA] * exp(p[ALPHA] * (from + span))));
        double depth =
            fastest * span > 2 ? integral->level - log_integrand(p, from) - NEGLIGIBLE : 0;
        span = MIN(span, MAX(depth, 2.0) / fastest);
        if (pieces == MOST_PIECES || !(from + span > from)) return false;
        if (depth <= 2) add_piece(p, from, span, integral);
        from = span == to - from ? to : from + span;
    }
    return true;
}

phylonn_status tdbd_single_chances(phylonn_context *ctx, likelihood *data, const double *parameters,
                                   const double *ages, int64_t count, double *log_single)
{
    growth_integral integral = {0};
    double from = 0;
    for (int64_t i = count - 1; i >= 0; i--) {
        if (parameters[MU] > 0) {
            if (!integrate(parameters, from, ages[i], &integral)) return likelihood_unsure(ctx);
            double log_odds = log(parameters[LAMBDA] * integral.sum) + integral.level;
            log_single[i] = -MAX(log_odds, 0.0) - log1p(exp(-fabs(log_odds)));
        } else {
            log_single[i] = -log_growth(parameters, ages[i]);
        }
        from = ages[i];
    }
    data->work += 150 * NANOSECOND * (double)integral.pieces;
    return PHYLONN_OK;
}

phylonn_status tdbd_log_likelihood(phylonn_context *ctx, likelihood *data, const double *parameters,
                                   double *value)
{
    RETURN_IF_FAILED(
        tdbd_single_chances(ctx, data, parameters, data->ages, data->splits + 1, data->log_single));
    double log_births = 0;
    for (int64_t i = data->splits; i >= 0; i--) {
        data->log_survival[i] = log_growth(parameters, data->ages[i]) + data->log_single[i];
        if (i > 0) log_births += log(parameters[LAMBDA]) + parameters[ALPHA] * data->ages[i];
    }
    return independent_likelihood(ctx, data, false, log_births, value);
}
