/* Diversity-dependent diversification (Etienne et al. 2012). */
#include "diversification/models/ddd/ddd.h"

#include "diversification/models/simulation.h"

static const char *const variants[] = {"speciation-linear", "speciation-ceiling",
                                       "speciation-power",  "extinction-linear",
                                       "extinction-power",  NULL};

static const char *validate(const phylonn_model *model, const double *parameters)
{
    if (!(parameters[CAPACITY] > 0)) return "K must be above 0";
    if (isinf(parameters[CAPACITY])) return bd_model.validate(model, parameters);
    if (parameters[LAMBDA] <= parameters[MU]) return "lambda must be above mu, unless K is inf";
    if (is_power(model->variant) && parameters[MU] == 0)
        return "this form of diversity dependence needs mu above 0";
    return NULL;
}

dependence dependence_of(int variant, const double *parameters)
{
    double lambda = parameters[LAMBDA], mu = parameters[MU], capacity = parameters[CAPACITY];
    dependence d = {variant, lambda, mu, capacity, INFINITY, (lambda - mu) / capacity};
    if (is_power(variant)) d.strength = log(lambda / mu) / log1p(capacity);
    if (variant > SPECIATION_CEILING) return d;
    d.ceiling = variant == SPECIATION_LINEAR ? capacity * (lambda / (lambda - mu)) : capacity;
    /* Rounding must not make room for one more species. */
    if (fabs(d.ceiling - round(d.ceiling)) < 1e-14 * d.ceiling) d.ceiling = round(d.ceiling);
    d.balance = d.ceiling * ((lambda - mu) / lambda);
    d.strength = lambda / d.ceiling;
    return d;
}

double ddd_diversity_bound(const dependence *d, double from, double rarity)
{
    double living = ceil(MAX(from, d->balance));
    /* It may try again at each death. */
    rarity += log1p(death_rate(d, living) * living);
    for (double stride = 1; rarity > 0 && living < MIN(d->ceiling, 1e15);) {
        rarity -= stride * log(death_rate(d, living) / birth_rate(d, living));
        living += stride;
        stride = ceil(1.2 * stride);
    }
    return MIN(living, ceil(d->ceiling));
}

static void rates(const phylonn_model *model, const double *parameters, UNUSED double age,
                  double living, double *found)
{
    dependence d = dependence_of(model->variant, parameters);
    found[0] = birth_rate(&d, living);
    found[1] = death_rate(&d, living);
}

static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    if (isinf(run->parameters[CAPACITY])) return bd_model.simulate(ctx, run);
    return simulate_counts(ctx, run, rates);
}

static void derive(double *q)
{
    q[NET] = q[LAMBDA] - q[MU];
    q[TURNOVER] = q[MU] / q[LAMBDA];
    q[CAPACITY_EFFECT] = q[NET] / q[CAPACITY] + 0.0; /* never -0 */
}

static void derive_many(float *const *values, int64_t count)
{
    derive_each(derive, NET, CAPACITY_EFFECT + 1, values, count);
}

/* Births stop at a ceiling, so it must lie above species - 1. */
static void exclude(const phylonn_model *model, float *const *values, int64_t count, double species,
                    float *weights)
{
    float before_last = (float)species - 1;
    if (model->variant == SPECIATION_LINEAR)
        for (int64_t i = 0; i < count; i++)
            weights[i] *= soft_step(values[CAPACITY][i] * values[LAMBDA][i],
                                    0.995F * before_last * MAX(values[NET][i], 1e-30F));
    if (model->variant == SPECIATION_CEILING)
        for (int64_t i = 0; i < count; i++)
            weights[i] *= soft_step(values[CAPACITY][i], 0.995F * before_last);
}

static const quantity quantities[] = {
    {"lambda", KIND_SPECIATION, 0},
    {"mu", KIND_EXTINCTION, 0},
    {"K", KIND_CAPACITY, 0},
    {"net", KIND_NET_RATE, 1U << LAMBDA},
    {"turnover", KIND_TURNOVER, 0},
    {"capacity_effect", KIND_NET_RATE, 1U << LAMBDA | 1U << CAPACITY},
};

static const glossary_entry glossary[] = {
    {"speciation-linear",
     "Under ddd, speciation falls linearly with diversity, and equals extinction at K species."},
    {"speciation-ceiling",
     "Under ddd, speciation falls linearly with diversity, and stops at K species."},
    {"speciation-power",
     "Under ddd, speciation falls as a power of diversity, and equals extinction at K species."},
    {"extinction-linear",
     "Under ddd, extinction rises linearly with diversity, and equals speciation at K species."},
    {"extinction-power",
     "Under ddd, extinction rises as a power of diversity, and equals speciation at K species."},
    {"lambda", "lambda is the speciation rate at zero diversity."},
    {"K", "K is the carrying capacity."},
    {"capacity_effect", "capacity_effect is net/K."},
    COMMON_GLOSSARY,
    {NULL, NULL},
};

const model_class ddd_model = {
    .name = "ddd",
    .title = "diversity-dependent speciation",
    .hallmark = "speciation seems to have slowed as the clade grew",
    .citation = "Etienne et al. 2012",
    .reference =
        "Etienne RS, Haegeman B, Stadler T, Aze T, Pearson PN, Purvis A, Phillimore AB (2012) "
        "Diversity-dependence brings molecular phylogenies closer to agreement with the fossil "
        "record. <i>Proceedings of the Royal Society B</i> 279:1300&ndash;1309",
    .glossary = glossary,
    .variants = variants,
    .colour = "#009E73",
    .parameter_count = 3,
    .derived_count = 3,
    .quantities = quantities,
    /* Where mu T exceeds K, both crown lineages almost never survive. */
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_LOG, .low = 1, .high = 100},
                                    {.high = 0.9, .relative = true, .base = LAMBDA},
                                    {.scale = SCALE_LOG, .low = 5, .high = 10000}},
                           .is_ordered = true,
                           .lesser = MU,
                           .greater = CAPACITY,
                           WIDE_BOUNDS},
    .priors[PRIOR_PAPER] = {.axes = {{.low = 1, .high = 40},
                                     {.high = 0.9, .relative = true, .base = LAMBDA, .cap = 15},
                                     {.scale = SCALE_INTEGER, .low = 10, .high = 1000}},
                            .min_tips = 10,
                            .max_species = 1500,
                            .min_sampling = 1},
    .allowed_share = 0.823,
    .accepts = DATA_MISSING_SPECIES,
    .has_long_gaps = true,
    .validate = validate,
    .simulate = simulate,
    .derive = derive,
    .derive_many = derive_many,
    .rates = rates,
    .rates_caption =
        "Under ddd, the rates follow the number of species that the model expects at each age.",
    .log_likelihood = ddd_log_likelihood,
    .search = &ddd_search,
    .exclude = exclude,
};
