#include "diversification/lineages/slowdown.h"

#include "diversification/models/simulation.h"

#include <math.h>

/* Speciation would be LAMBDA in an empty clade. The clade is expected to grow by GROWTH times its
 * size at the crown before it is full. */
enum { LAMBDA, MU, GROWTH, PARAMETERS };

slowdown slowdown_of(const double *parameters)
{
    const double net = parameters[LAMBDA] - parameters[MU];
    return (slowdown){net, parameters[MU], parameters[GROWTH] * exp(-net)};
}

double slowdown_lambda(slowdown rates, double young, double old)
{
    const double x = rates.today * exp(rates.net * young), span = old - young;
    if (!(span > NEGLIGIBLE_SHARE)) return rates.mu + rates.net * x / (1 + x);
    return rates.mu + log1p(x / (1 + x) * expm1(rates.net * span)) / span;
}

/* Computes the odds at an age, as simulate_survivors() defines them, and their slope. */
static double odds_at(slowdown rates, double age, double *slope)
{
    const double rise = exp(rates.net * age), scale = 1 / (1 + rates.today);
    const double burst = (rates.mu + rates.net) * rates.today * scale;
    *slope = rates.mu * scale + burst * rise;
    return rates.mu * scale * age + burst * (rise - 1) / rates.net;
}

/* Along a branch, the density falls as 1/u^2, where u = 1/sampling + odds. So each split gives the
 * slope of the odds over u^2, and a stem between two samplings gives the ratio of their u^2. */
double slowdown_loglik(slowdown rates, const state_tree *tree)
{
    double sum = 0, product = 1, slope;
    for (int64_t z = 0; z < tree->sampling.zone_count; z++) {
        const sampling_zone *zone = &tree->sampling.zones[z];
        const double start = 1 / zone->chances[0];
        const state_branch *first = tree->branches + tree->zones[z].first;
        for (const state_branch *branch = first; branch < first + tree->zones[z].count; branch++) {
            if (branch->children[0] < 0) continue;
            const double u = start + odds_at(rates, branch->age, &slope);
            product *= slope / (u * u);
            if (product > 1e-100 && product < 1e100) continue;
            sum += log(product);
            product = 1;
        }
        sum += zone->own_tips * log(start);
        const double odds = odds_at(rates, tree->zones[z].oldest, &slope);
        sum -= 2 * log(start + odds);
        if (z == 0) continue;
        const int32_t outer = tree->sampling.zone_of[tree->binary.nodes[zone->top].parent];
        sum += 2 * log(1 / tree->sampling.zones[outer].chances[0] + odds);
    }
    return sum + log(product);
}

/* The odds are convex, so Newton's method comes straight down from an age that is too great. */
static double age_at_odds(const simulation *run, double odds, UNUSED int64_t *cursor)
{
    const slowdown rates = slowdown_of(run->parameters);
    const double burst = (rates.mu + rates.net) * rates.today / (1 + rates.today);
    double age = log1p(odds * rates.net / burst) / rates.net, step = 1, slope;
    for (int round = 0; round < 200 && step > 1e-10; round++) {
        step = odds_at(rates, age, &slope) - odds;
        step /= slope;
        age -= step;
    }
    return age;
}

static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    double slope;
    return simulate_survivors(ctx, run, odds_at(slowdown_of(run->parameters), 1, &slope),
                              age_at_odds);
}

const model_class slowdown_model = {
    .name = "uniform",
    .quantities = (const quantity[]){{"slowdown_lambda", KIND_SPECIATION, 0},
                                     {"slowdown_mu", KIND_EXTINCTION, 0},
                                     {"slowdown_growth", KIND_NUMBER, 0}},
    .parameter_count = PARAMETERS,
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_LOG, .low = 2, .high = 300},
                                    {.high = 0.95, .relative = true, .base = LAMBDA},
                                    {.scale = SCALE_LOG, .low = 1, .high = 1e5}}},
    .simulate = simulate,
};
