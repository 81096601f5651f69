/* A model whose rate of splitting wanders freely through time. No user fits it. The classifier is
 * trained on it as a rival of the real models, so that it can tell when none of them fits. */
#include "diversification/models/mixture.h"
#include "diversification/models/simulation.h"
#include "math/variates.h"

/* The rate is constant within each of this many equal intervals. */
enum { INTERVALS = 16 };

/* The one parameter is the standard deviation of the log rate's change over the whole history. The
 * places after it are scratch space, for the rate's integral from the present to each interval's
 * edge. */
enum { ROUGHNESS, INTEGRALS };

static void draw_history(simulation *run, double tips)
{
    double *integrals = run->parameters + INTEGRALS, log_rate = 0;
    const double step = run->parameters[ROUGHNESS] / sqrt(INTERVALS - 1);
    const double drift = random_normal(&run->random) / INTERVALS;
    integrals[0] = 0;
    for (int i = 0; i < INTERVALS; i++) {
        integrals[i + 1] = integrals[i] + exp(log_rate);
        log_rate += drift + step * random_normal(&run->random);
    }
    /* The whole integral is about what a tree of this size needs. */
    const double total = fmax(0.3, log(tips / 2) + random_normal(&run->random) / 2);
    const double scale = total / integrals[INTERVALS];
    for (int i = 1; i <= INTERVALS; i++) integrals[i] *= scale;
}

/* The odds at an age are e to the power of the integral there, less 1. */
static double age_at_odds(const simulation *run, double odds, int64_t *cursor)
{
    const double *integrals = run->parameters + INTEGRALS, wanted = log1p(odds);
    while (*cursor < INTERVALS - 1 && integrals[INTERVALS - 1 - *cursor] > wanted) ++*cursor;
    const int64_t i = INTERVALS - 1 - *cursor;
    return ((double)i + (wanted - integrals[i]) / (integrals[i + 1] - integrals[i])) / INTERVALS;
}

/* The history is that of the sampled tree itself, so the missing species are only counted. */
static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    const prior_definition *prior = &run->model->priors[PRIOR_WIDE];
    const double sampling = run->sampling, fewest = (double)prior->min_tips;
    const double most = (double)prior->max_species;
    const double tips = round(fewest * pow(most / fewest, random_uniform(&run->random)));
    draw_history(run, tips);
    run->sampling = 1;
    run->given_species = (int64_t)tips;
    const phylonn_status status =
        simulate_survivors(ctx, run, expm1(run->parameters[INTEGRALS + INTERVALS]), age_at_odds);
    run->sampling = sampling;
    run->given_species = 0;
    run->species = llround(tips / sampling);
    run->is_accepted &= simulation_is_in_bounds(run);
    return status;
}

const model_class free_history_model = {
    .name = "free",
    .hallmark = "the rate of splitting seems to have changed irregularly through time",
    .quantities = (const quantity[]){{"roughness", KIND_NUMBER, 0}},
    .parameter_count = 1,
    .priors[PRIOR_WIDE] = {.axes = {{.low = 0.5, .high = 2.5}}, WIDE_BOUNDS},
    .accepts = DATA_MISSING_SPECIES,
    .simulate = simulate,
};
