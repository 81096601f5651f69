#include "diversification/lineages/models.h"

#include "diversification/lineages/simulate.h"

#include <stdio.h>

#define TREND_DEVIATION 1.5
#define EFFECT_DEVIATION 0.7 /* That of the log of the ratio between two states' rates. */

/* Where an instance keeps each parameter. They all start with lambda, mu and trend, so 0 stands for
 * a parameter that the model lacks. */
enum { LAMBDA, MU, TREND };

typedef struct parameter_places {
    state_grid grid;
    int jump, spread, drift, coupling;
    int q[MOST_TRAIT_STATES][MOST_TRAIT_STATES];
    int effects; /* The first of the effects on speciation, which those on extinction follow. */
} parameter_places;

static const char *validate(const phylonn_model *model, const double *parameters)
{
    const parameter_places *places = model->settings;
    if (!(parameters[LAMBDA] > 0)) return "lambda must be above 0";
    if (places->spread && !(parameters[places->spread] > 0)) return "spread must be above 0";
    return NULL;
}

static phylonn_status simulate_lineages(phylonn_context *ctx, simulation *run)
{
    state_rates rates;
    lineage_model_rates(run->model, run->parameters, &rates);
    return simulate_states(ctx, run, lineage_model_grid(run->model), &rates);
}

#define LINEAGE_CLASS(word, data)                                                                  \
    {                                                                                              \
        .name = (word), .needs = (data), .accepts = DATA_MISSING_SPECIES, .shape_informs = true,   \
        .lineages_differ = true, .priors = {{WIDE_BOUNDS}}, .validate = validate,                  \
        .simulate = simulate_lineages                                                              \
    }

static const model_class classes_by_kind[LINEAGE_KINDS] = {
    LINEAGE_CLASS("uniform", 0), LINEAGE_CLASS("jumps", 0), LINEAGE_CLASS("drift", 0),
    LINEAGE_CLASS("independent", DATA_STATES), LINEAGE_CLASS("dependent", DATA_STATES)};

static int add_parameter(phylonn_model *model, const char *name, quantity_kind kind,
                         prior_axis axis)
{
    quantity *added = &model->quantities[model->parameter_count];
    (void)snprintf(added->name, sizeof added->name, "%s", name);
    added->kind = kind;
    model->priors[PRIOR_WIDE].axes[model->parameter_count] = axis;
    return model->parameter_count++;
}

static void add_transitions(phylonn_model *model, parameter_places *places)
{
    const prior_axis axis = {.scale = SCALE_LOG, .low = 0.01, .high = 30};
    const int traits = places->grid.traits;
    char name[NAME_SIZE];
    for (int from = 0; from < traits; from++) {
        for (int to = 0; to < traits; to++) {
            if (traits > MOST_STATES_WITH_ALL_RATES && from > 0) {
                places->q[from][to] = places->q[0][to];
            } else if (traits > MOST_STATES_WITH_ALL_RATES) {
                (void)snprintf(name, sizeof name, "q_to_%d", to);
                places->q[from][to] = add_parameter(model, name, KIND_TRANSITION, axis);
            } else if (from != to) {
                (void)snprintf(name, sizeof name, "q%d%d", from, to);
                places->q[from][to] = add_parameter(model, name, KIND_TRANSITION, axis);
            }
        }
    }
}

/* The effect of a state is the log of its rate over the geometric mean of the states before it.
 * With these deviations the effects are independent, and no state is treated unlike another. */
static void add_effects(phylonn_model *model, const char *stem, int traits)
{
    for (int state = 1; state < traits; state++) {
        const double deviation = EFFECT_DEVIATION * sqrt((1 + 1.0 / state) / 2);
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, traits == 2 ? "%s" : "%s%d", stem, state);
        add_parameter(model, name, KIND_LOG_RATIO,
                      (prior_axis){.scale = SCALE_NORMAL, .low = -deviation, .high = deviation});
    }
}

static void add_parameters(phylonn_model *model, lineage_kind kind, parameter_places *places)
{
    const bool has_trait = places->grid.traits > 1, has_classes = places->grid.classes > 1;
    add_parameter(model, "lambda", KIND_SPECIATION,
                  (prior_axis){.scale = SCALE_LOG, .low = 0.1, .high = 100});
    add_parameter(model, "mu", KIND_EXTINCTION,
                  (prior_axis){.high = 0.99, .relative = true, .base = LAMBDA});
    add_parameter(model, "trend", KIND_TREND,
                  (prior_axis){.scale = SCALE_NORMAL_OR_ZERO,
                               .low = -TREND_DEVIATION,
                               .high = TREND_DEVIATION});
    if (has_classes && kind != MODEL_DRIFT)
        places->jump = add_parameter(model, "jump", KIND_TRANSITION,
                                     (prior_axis){.scale = SCALE_LOG, .low = 0.003, .high = 1});
    if (kind == MODEL_JUMPS)
        places->spread =
            add_parameter(model, "spread", KIND_NUMBER,
                          (prior_axis){.scale = SCALE_LINEAR, .low = 0.4, .high = 1.5});
    if (has_classes && kind != MODEL_JUMPS)
        places->drift = add_parameter(
            model, "drift", KIND_TRANSITION,
            (prior_axis){.scale = SCALE_LOG, .low = has_trait ? 0.0025 : 0.04, .high = 4});
    if (has_classes && !has_trait)
        places->coupling = add_parameter(model, "coupling", KIND_PROBABILITY,
                                         (prior_axis){.scale = SCALE_LINEAR, .low = 0, .high = 1});
    if (has_trait) add_transitions(model, places);
    if (kind != MODEL_DEPENDENT) return;
    places->effects = model->parameter_count;
    add_effects(model, "lambda_effect", places->grid.traits);
    add_effects(model, "mu_effect", places->grid.traits);
}

phylonn_status lineage_model_open(phylonn_context *ctx, lineage_kind kind, int traits, int classes,
                                  phylonn_model **out)
{
    RETURN_IF_FAILED(model_create(ctx, &classes_by_kind[kind], out));
    parameter_places *places = (*out)->settings = mem_zeroed(ctx, 1, sizeof *places);
    if (!places) return model_deliver(PHYLONN_ERR_MEMORY, out);
    places->grid = (state_grid){1, kind == MODEL_UNIFORM ? 1 : SHIFT_CLASSES, SHIFT_STEP};
    if (kind >= MODEL_INDEPENDENT) places->grid = (state_grid){traits, classes, TRAIT_STEP};
    add_parameters(*out, kind, places);
    return PHYLONN_OK;
}

state_grid lineage_model_grid(const phylonn_model *model)
{
    return ((const parameter_places *)model->settings)->grid;
}

/* Gives each state a rate, so that their geometric mean is `mean`. `effects` may be NULL. */
static void apply_effects(double mean, const double *effects, int traits, double *rates)
{
    double logs[MOST_TRAIT_STATES] = {0}, sum = 0;
    for (int state = 1; effects && state < traits; state++) {
        logs[state] = sum / state + effects[state - 1];
        sum += logs[state];
    }
    for (int state = 0; state < traits; state++)
        rates[state] = effects ? mean * exp(logs[state] - sum / traits) : mean;
}

void lineage_model_rates(const phylonn_model *model, const double *parameters, state_rates *rates)
{
    const parameter_places *places = model->settings;
    const int traits = places->grid.traits;
    *rates =
        (state_rates){.jump = places->jump ? parameters[places->jump] : 0,
                      .spread = places->spread ? parameters[places->spread] : USUAL_SPREAD,
                      .drift = places->drift ? parameters[places->drift] : 0,
                      .coupling = places->coupling ? parameters[places->coupling] : USUAL_COUPLING,
                      .trend = parameters[TREND]};
    const double *effects = places->effects ? parameters + places->effects : NULL;
    apply_effects(parameters[LAMBDA], effects, traits, rates->lambda);
    apply_effects(parameters[MU], effects ? effects + traits - 1 : NULL, traits, rates->mu);
    for (int from = 0; from < traits; from++)
        for (int to = 0; to < traits; to++)
            if (from != to) rates->q[from][to] = parameters[places->q[from][to]];
}
