/* Constant-rate birth-death (Nee, May and Harvey 1994). */
#include "diversification/models/likelihood.h"
#include "diversification/models/simulation.h"

enum { LAMBDA, MU, NET, TURNOVER };

static const char *validate(UNUSED const phylonn_model *model, const double *parameters)
{
    return parameters[LAMBDA] > 0 ? NULL : "lambda must be above 0";
}

static void rates(UNUSED const phylonn_model *model, const double *parameters, UNUSED double age,
                  UNUSED double living, double *found)
{
    found[0] = parameters[LAMBDA];
    found[1] = parameters[MU];
}

/* A side's odds at age t are lambda (e^(rt) - 1)/r. */
static double age_at_odds(const simulation *run, double odds, UNUSED int64_t *cursor)
{
    double net = run->parameters[LAMBDA] - run->parameters[MU], g = odds / run->parameters[LAMBDA];
    return net == 0 ? g : log1p(MAX(net * g, -1.0)) / net;
}

static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    if (run->kind == TREE_COMPLETE) return simulate_counts(ctx, run, rates);
    double lambda = run->parameters[LAMBDA], net = lambda - run->parameters[MU];
    return simulate_survivors(ctx, run, lambda * (net == 0 ? 1 : expm1(net) / net), age_at_odds);
}

static void derive(double *q)
{
    q[NET] = q[LAMBDA] - q[MU];
    q[TURNOVER] = q[MU] / q[LAMBDA];
}

static void derive_many(float *const *values, int64_t count)
{
    derive_each(derive, NET, TURNOVER + 1, values, count);
}

/* Computes the two logs that independent_likelihood() describes, for a lineage of this age. */
static void lineage_logs(const double *parameters, double age, double *survival, double *single)
{
    double net = parameters[LAMBDA] - parameters[MU], pace = fabs(net);
    double slower = MIN(parameters[LAMBDA], parameters[MU]);
    double shared = -log1p(slower * (pace * age > 1e-30 ? -expm1(-pace * age) / pace : age));
    *survival = shared + MIN(net, 0.0) * age;
    *single = shared - MAX(net, 0.0) * age;
}

static phylonn_status log_likelihood(phylonn_context *ctx, likelihood *data,
                                     const double *parameters, double *value)
{
    double sum = (double)data->splits * log(parameters[LAMBDA]);
    const int64_t last = data->condensed_count ? 0 : data->splits;
    for (int64_t i = 0; i <= last; i++)
        lineage_logs(parameters, data->ages[i], &data->log_survival[i], &data->log_single[i]);
    for (int64_t i = 0; i < data->condensed_count; i++) {
        double survival, single;
        lineage_logs(parameters, data->condensed[i].age, &survival, &single);
        sum += data->condensed[i].weight * (survival + single);
    }
    return independent_likelihood(ctx, data, data->condensed_count > 0, sum, value);
}

static phylonn_status single_chances(UNUSED phylonn_context *ctx, UNUSED likelihood *data,
                                     const double *parameters, const double *ages, int64_t count,
                                     double *log_single)
{
    double survival;
    for (int64_t i = 0; i < count; i++)
        lineage_logs(parameters, ages[i], &survival, &log_single[i]);
    return PHYLONN_OK;
}

static void starts(const search_frame *frame, search_hints hints, start_list *list)
{
    double net = log(frame->species / 2);
    ADD_START(list, MAX(hints.birth, net), 0);
    ADD_START(list, 3 * hints.birth + net, 3 * hints.birth + net / 2);
}

static const search_space search = {
    .axes = {SPECIATION_AXIS, EXTINCTION_AXIS},
    .starts = starts,
    .pivots = {LAMBDA, MU},
};

static const quantity quantities[] = {
    {"lambda", KIND_SPECIATION, 0},
    {"mu", KIND_EXTINCTION, 0},
    {"net", KIND_NET_RATE, 0},
    {"turnover", KIND_TURNOVER, 0},
};

static const glossary_entry glossary[] = {
    {"bd", "Under bd, the rates are constant."},
    {"lambda", "lambda is the speciation rate."},
    COMMON_GLOSSARY,
    {NULL, NULL},
};

const model_class bd_model = {
    .name = "bd",
    .title = "constant-rate birth-death",
    .hallmark = "constant rates explain the splits better",
    .citation = "Nee et al. 1994",
    .reference = "Nee S, May RM, Harvey PH (1994) The reconstructed evolutionary process. "
                 "<i>Philosophical Transactions of the Royal Society B</i> 344:305&ndash;311",
    .glossary = glossary,
    .colour = "#0072B2",
    .parameter_count = 2,
    .derived_count = 2,
    .quantities = quantities,
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_LOG, .low = 0.5, .high = 100},
                                    {.high = 0.99, .relative = true, .base = LAMBDA}},
                           WIDE_BOUNDS},
    .priors[PRIOR_PAPER] = {.axes = {{.low = 1, .high = 8},
                                     {.high = 0.9, .relative = true, .base = LAMBDA}},
                            .min_tips = 3,
                            .max_species = 1500,
                            .min_sampling = 1},
    .allowed_share = 0.465,
    .accepts = DATA_MISSING_SPECIES,
    .validate = validate,
    .simulate = simulate,
    .derive = derive,
    .derive_many = derive_many,
    .rates = rates,
    .log_likelihood = log_likelihood,
    .single_chances = single_chances,
    .search = &search,
};
