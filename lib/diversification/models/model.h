/* The model table. docs/extending.md has the steps to add to it. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_MODEL_H
#define PHYLONN_DIVERSIFICATION_MODELS_MODEL_H

#include "diversification/models/likelihood.h"
#include "diversification/models/search.h"
#include "diversification/models/simulation.h"

enum { MODEL_COUNT = 4, MAX_QUANTITIES = MAX_PARAMETERS + MAX_DERIVED, NAME_SIZE = 64 };

/* What decides a quantity's unit and its statuses. */
typedef enum quantity_kind {
    KIND_SPECIATION, /* a rate */
    KIND_EXTINCTION, /* a rate that may well be near 0, so judged by its turnover */
    KIND_CAPACITY,   /* a number of species */
    KIND_TURNOVER,   /* extinction over speciation */
    KIND_TREND,      /* a rate of change, which may be negative */
    KIND_NET_RATE,   /* any other rate */
    KIND_DURATION,
    KIND_NUMBER, /* anything else without a unit */
} quantity_kind;

typedef struct quantity {
    char name[NAME_SIZE];
    quantity_kind kind;
    unsigned rests_on; /* if derived: bit i is set when it is no surer than parameter i */
} quantity;

typedef struct model_definition {
    char name[NAME_SIZE];
    const char *title, *citation, *reference; /* for reports, as HTML */
    const char *const *variants;              /* NULL-ended; NULL if there is one form */
    int parameter_count, derived_count;
    quantity quantities[MAX_QUANTITIES];  /* the parameters, then what is derived from them */
    prior_definition priors[PRIOR_COUNT]; /* one that it lacks is all 0 */
    bool shape_informs;                   /* branching times are not all that its trees tell */
    bool is_mixture;                      /* its parameter says which of all_models made the tree */
    /* With an exact posterior: the share of `wide` whose trees are kept. A test measures it. */
    double kept_share;
    /* Why these parameters are impossible, or NULL. None is NaN, or wrongly negative. */
    const char *(*validate)(int variant, const double *parameters);
    /* One run in which both crown lineages survive. */
    phylonn_status (*simulate)(phylonn_context *ctx, simulation *run);
    /* Given the parameters, fill in the derived quantities; and the same for `count` of each. */
    void (*derive)(double *quantities);
    void (*derive_many)(float *const *values, int64_t count);
    /* In all_models: speciation and extinction per lineage, at an age and with so many species. */
    void (*rates)(int variant, const double *parameters, double age, double living, double *rates);
    /* Optional: multiply each weight by 0 where the parameters, in crown ages, cannot give a clade
     * of `species`. Use soft_step(), so that estimates change smoothly with the tree. */
    void (*exclude)(int variant, float *const *values, int64_t count, double species,
                    float *weights);
    /* Both, in all_models. It declines a value that it cannot vouch for. */
    phylonn_status (*log_likelihood)(phylonn_context *ctx, likelihood *data,
                                     const double *parameters, double *value);
    const search_space *search;
    /* Optional: add points near any far peak of the posterior that networks can miss. It must be
     * quick, and add none for most trees. */
    void (*rivals)(const chronogram *dated, int64_t species, const prior_definition *prior,
                   start_list *list);
    /* A user's model. */
    bool is_users, needs_calling_thread;
    phylonn_simulator simulator;
    void *simulator_user;
    double simulator_age;
} model_definition;

struct phylonn_model {
    model_definition definition[1]; /* a copy, so that what holds a model may outlive the handle */
    int variant;
};

extern const model_definition bd_model, tdbd_model, ddd_model, pbd_model, mixed_model;

/* NULL-ended, and without the mixture. */
extern const model_definition *const all_models[MODEL_COUNT + 1];

phylonn_status model_find(phylonn_context *ctx, const char *name, const char *variant,
                          phylonn_model *out);

/* The same, or the mixture: anything that can be simulated. */
phylonn_status source_model_find(phylonn_context *ctx, const char *name, const char *variant,
                                 phylonn_model *out);

/* NULL for a model with one form. */
const char *model_variant_name(const phylonn_model *model);

/* NULL for the default. */
phylonn_status model_find_prior(phylonn_context *ctx, const model_definition *model,
                                const char *name, int *index);

static inline bool may_be_negative(const model_definition *model, int index)
{
    return model->is_users || model->quantities[index].kind == KIND_TREND;
}

/* The index of a parameter or derived quantity, or -1. */
int model_quantity_named(const model_definition *model, const char *name);

/* Whether a table of true parameters uses this name for something else. */
bool is_reserved_column(const char *name);

/* Multiply a value per crown age by this to have it in the unit of `crown_age`. */
double unit_factor(quantity_kind kind, double crown_age);

static inline int quantity_count(const model_definition *model)
{
    return model->parameter_count + model->derived_count;
}

/* For a model with a likelihood. From text such as "mu=0,K=inf", which may be NULL, an axis for
 * each parameter: fixed, in crown ages of `age`, or else with a range that means nothing. */
phylonn_status fixed_parse(phylonn_context *ctx, const phylonn_model *model, const char *text,
                           double age, prior_axis *fixed);

/* Every parameter, as it is written. One that is left out must be fixed in `otherwise`, if given.
 */
phylonn_status point_parse(phylonn_context *ctx, const phylonn_model *model, const char *text,
                           const prior_axis *otherwise, double *parameters);

/* A posterior needs the likelihood of every parameter. */
static inline bool has_exact_posterior(const model_definition *model)
{
    return model->search && !model->search->twin;
}

/* A model's `derive_many`, from its `derive`. Inlined, the loop is vectorised. */
static inline __attribute__((always_inline)) void derive_each(void (*derive)(double *),
                                                              int parameters, int quantities,
                                                              float *const *values, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        double one[MAX_QUANTITIES];
        for (int j = 0; j < parameters; j++) one[j] = values[j][i];
        derive(one);
        for (int j = parameters; j < quantities; j++) values[j][i] = (float)one[j];
    }
}

/* From 0 to 1 as `value` passes `edge`, within half a percent of it. */
static inline float soft_step(float value, float edge)
{
    float ramp = 0.5F + 100 * (value - edge) / edge;
    return MAX(0.0F, MIN(ramp, 1.0F));
}

#endif
