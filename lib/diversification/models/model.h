/* Models of diversification. A `model_class` is what a model's folder defines: its description and
 * its functions. A `phylonn_model` is an instance of a class, which is what all other code uses.
 * docs/extending.md has the steps to add a model.
 *
 * Time is measured in crown ages throughout, so a rate is the true rate times the crown age. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_MODEL_H
#define PHYLONN_DIVERSIFICATION_MODELS_MODEL_H

#include "core/memory.h"
#include "diversification/clade.h"
#include "diversification/models/search.h"

#include <stdatomic.h>

enum { NAME_SIZE = 64 };

/* The kind of a quantity decides its unit, and the rules by which its estimate gets a status. */
typedef enum quantity_kind {
    KIND_SPECIATION,  /* A rate that is above 0. */
    KIND_EXTINCTION,  /* A rate that may well be near 0, and so is judged by its turnover. */
    KIND_CAPACITY,    /* A number of species. */
    KIND_TURNOVER,    /* Extinction over speciation, in a model with one rate of each. */
    KIND_TREND,       /* A rate of change, which may be negative. */
    KIND_TRANSITION,  /* A rate of change from one state to another. */
    KIND_NET_RATE,    /* Any other rate. */
    KIND_DURATION,    /* A length of time. */
    KIND_PROBABILITY, /* A number from 0 to 1. */
    KIND_LOG_RATIO,   /* The log of a ratio, which may be negative. */
    KIND_NUMBER,      /* Anything else without a unit. */
} quantity_kind;

/* A parameter, or a value that is derived from the parameters. */
typedef struct quantity {
    char name[NAME_SIZE];
    quantity_kind kind;
    unsigned rests_on; /* Bit i is set if this derived value is no surer than parameter i. */
} quantity;

/* A whole sentence that explains a word to a reader who does not know the model. */
typedef struct glossary_entry {
    const char *word, *sentence;
} glossary_entry;

/* The entries of the quantities that mean the same in several models. */
// clang-format off
#define COMMON_GLOSSARY                                                                            \
    {"mu", "mu is the extinction rate."}, {"net", "net is lambda minus mu."},                      \
    {"turnover", "turnover is mu/lambda."}
// clang-format on

/* The arguments of a class's `log_likelihood` and `simulate`. likelihood.h and simulation.h define
 * them, with the parts from which those functions are built. */
typedef struct likelihood likelihood;
typedef struct simulation simulation;

/* A function that sets rates[0] and rates[1] to the speciation and extinction rates per lineage, at
 * an age at which `living` species are alive. */
typedef void (*rate_function)(const phylonn_model *model, const double *parameters, double age,
                              double living, double *rates);

/* The description and the functions of a model. Only the name, the parameters, the prior `wide` and
 * `simulate` are required. Each other function opens the commands that need it. */
typedef struct model_class {
    const char *name;
    const char *title; /* A few plain words that say what the model is. */
    /* A clause that says how its trees stand out. It explains why another model was rejected. */
    const char *hallmark;
    const char *citation, *reference; /* Its source, in short and in full, as HTML. */
    const char *colour;               /* Its colour in figures, such as "#0072B2". */
    const char *const *variants; /* The names of its forms, ended by NULL, if it has several. */
    /* It explains the model's name, or else each of its forms, and each quantity. It ends with an
     * entry that has no word. */
    const glossary_entry *glossary;

    const quantity *quantities; /* The parameters, and then the derived values. */
    int parameter_count, derived_count;
    prior_definition priors[PRIOR_COUNT]; /* A prior that the model lacks is left empty. */
    /* The prior `wide` of format 1, if it was another. A checkpoint of that format goes on under
     * it. */
    const prior_definition *first_wide_prior;
    /* The share of the prior `wide` whose trees have an allowed size. A test measures it. */
    double allowed_share;

    /* The data that it must have, and the data that it can also use, as sums of data_kind. */
    unsigned needs, accepts;
    int state_count;    /* The number of states, if it needs DATA_STATES. */
    bool shape_informs; /* A tree's topology tells more than its branching times do. */
    /* Its trees look like those of other models with their recent splits missing. */
    bool mimics_missing_splits;
    /* Its clades can go so long without a split that a very long gap may pass unnoticed. */
    bool has_long_gaps;
    bool is_mixture;      /* Each tree is from one of several other models. */
    bool lineages_differ; /* It is one of the models in lineages/, which no method here fits. */
    bool is_users;        /* The parameters, and any simulator, come from a user's program. */

    /* Returns the reason why these parameters are impossible, or NULL. The caller has already
     * refused NaN and negative rates. */
    const char *(*validate)(const phylonn_model *model, const double *parameters);
    /* Simulates one clade in which both crown lineages survive. */
    phylonn_status (*simulate)(phylonn_context *ctx, simulation *run);
    /* Fills in the derived values, which follow the parameters in `values`. */
    void (*derive)(double *values);
    /* Does the same for `count` draws at once. Write it with derive_each(). A model with derived
     * values must have both functions. */
    void (*derive_many)(float *const *values, int64_t count);
    /* Gives the speciation and extinction rates through time, which a report draws. */
    rate_function rates;
    const char *rates_caption; /* A sentence on what those rates are, if that needs saying. */
    /* Multiplies the weight of each draw by 0 if its parameters cannot give a clade of `species`.
     * Use soft_step(), so that estimates change smoothly with the tree. */
    void (*exclude)(const phylonn_model *model, float *const *values, int64_t count, double species,
                    float *weights);

    /* Computes the log-likelihood of the clade. Fails with PHYLONN_ERR_NUMERIC if its error cannot
     * be bounded, and with PHYLONN_ERR_LIMIT if it would take too long. */
    phylonn_status (*log_likelihood)(phylonn_context *ctx, likelihood *data,
                                     const double *parameters, double *value);
    /* Computes `log_single`, as independent_likelihood() defines it, at each of `count` ages, which
     * come oldest first. A model whose likelihood uses that function may have this one too. Its
     * exact posterior can then allow for distorted recent splits. */
    phylonn_status (*single_chances)(phylonn_context *ctx, likelihood *data,
                                     const double *parameters, const double *ages, int64_t count,
                                     double *log_single);
    /* Where to look for the maximum. A model has this exactly if it has a likelihood. */
    const search_space *search;
    /* Adds points near any far peak of the posterior that a network can miss. It must be quick,
     * and add none for most trees. */
    void (*rivals)(const chronogram *dated, int64_t species, const prior_definition *prior,
                   start_list *list);

    /* Computes `node_quantity` for each node of the clade's tree, at these parameters. `values`
     * starts as NaN, and a node that is left so gets no row. */
    phylonn_status (*node_values)(phylonn_context *ctx, likelihood *data, const double *parameters,
                                  double *values);
    quantity node_quantity;

    /* Releases whatever an instance's `settings` point to. */
    void (*release_settings)(void *settings);
} model_class;

/* An instance never changes once it is set up, so threads and other handles can share it. */
struct phylonn_model {
    const model_class *type;
    char name[NAME_SIZE];
    int variant;                         /* Its place in the class's `variants`, or 0. */
    quantity quantities[MAX_QUANTITIES]; /* The parameters, and then the derived values. */
    int parameter_count, derived_count;
    prior_definition priors[PRIOR_COUNT];
    void *settings;            /* Data of the class's own, such as a simulator. It is freed too. */
    bool needs_calling_thread; /* Its simulator must not run on any other thread. */
    atomic_int holders;
};

/* The built-in models and their names, each ended by NULL. The build makes them from the list of
 * folders in meson.build. */
extern const model_class *const model_classes[];
extern const char *const model_names[];

/* Constant-rate birth-death. Other models reduce to it, and every search starts from its fit. */
extern const model_class bd_model;

/* Creates an instance with the class's parameters and priors. Free it with phylonn_model_free().
 * Fails if the class has too many parameters, or has a part without another that the first
 * needs. */
phylonn_status model_create(phylonn_context *ctx, const model_class *type, phylonn_model **out);

/* Creates an instance of the built-in model of this name. `variant` is NULL for its first form. */
phylonn_status model_open(phylonn_context *ctx, const char *name, const char *variant,
                          phylonn_model **out);

/* Fails with the message that the model of this name has only one form. */
phylonn_status model_refuse_variant(phylonn_context *ctx, const char *name);

/* Ends the setting up of `*model`. If `status` is a failure, it frees the model and leaves NULL.
 * Returns `status`. */
phylonn_status model_deliver(phylonn_status status, phylonn_model **model);

/* Returns the same instance for one more holder, who must free it too. */
phylonn_model *model_share(const phylonn_model *model);

/* Returns the name of the model's form, or NULL if it has only one. */
const char *model_variant_name(const phylonn_model *model);

/* Finds a prior by its name, or the default prior if `name` is NULL. */
phylonn_status model_find_prior(phylonn_context *ctx, const phylonn_model *model, const char *name,
                                int *index);

/* Fails with PHYLONN_ERR_FORMAT if the clade lacks data that the model needs, or has data that it
 * cannot take. */
phylonn_status model_check_data(phylonn_context *ctx, const phylonn_model *model,
                                const clade_data *clade);

/* Returns whether a model of this class can take a clade that has this kind of data. */
static inline bool model_takes(const model_class *type, data_kind kind)
{
    return (type->needs | type->accepts | IGNORABLE_DATA) & kind;
}

/* Returns the reason why these parameters are impossible, or NULL. */
static inline const char *model_validate(const phylonn_model *model, const double *parameters)
{
    return model->type->validate ? model->type->validate(model, parameters) : NULL;
}

/* Fills in the derived values, which follow the parameters in `values`. */
static inline void model_derive(const phylonn_model *model, double *values)
{
    if (model->derived_count) model->type->derive(values);
}

/* Returns the number of parameters and derived values together. */
static inline int quantity_count(const phylonn_model *model)
{
    return model->parameter_count + model->derived_count;
}

/* Returns whether quantity `index` can be below 0. */
static inline bool may_be_negative(const phylonn_model *model, int index)
{
    const quantity_kind kind = model->quantities[index].kind;
    return model->type->is_users || kind == KIND_TREND || kind == KIND_LOG_RATIO;
}

/* Returns whether the likelihood covers every parameter, as a posterior needs it to. */
static inline bool has_exact_posterior(const phylonn_model *model)
{
    return model->type->search && !model->type->search->twin;
}

/* Returns the index of the parameter or derived value of this name, or -1. */
int model_quantity_named(const phylonn_model *model, const char *name);

/* Returns the index of the first parameter of this kind, or -1. */
int model_parameter_of_kind(const phylonn_model *model, quantity_kind kind);

/* Returns the index of the speciation rate against which other rates are judged. That is the first
 * one, or parameter 0 in a model that has none. */
static inline int speciation_index(const phylonn_model *model)
{
    return MAX(0, model_parameter_of_kind(model, KIND_SPECIATION));
}

/* Returns the quantity of this name in the first built-in model that has one, or NULL. */
const quantity *builtin_quantity_named(const char *name, bool *is_parameter);

/* Returns whether a table of true parameters uses this name for something else. */
bool is_reserved_column(const char *name);

/* Returns the factor that takes a value from crown ages to the unit of time of `crown_age`. */
double unit_factor(quantity_kind kind, double crown_age);

/* Replaces axes by the fixed values in `at`, such as "lambda=1,mu=0.2", and by `ranges`, such as
 * "K=10:500:log". Either text may be NULL. Their rates are for a crown age of `age`. `*fixed` gets
 * the number of fixed values. */
phylonn_status prior_customise(phylonn_context *ctx, const phylonn_model *model, const char *at,
                               const char *ranges, double age, prior_definition *prior, int *fixed);

/* Reads fixed values from text such as "mu=0,K=inf", which may be NULL, for a tree of crown age
 * `age`. Each parameter gets an axis in `fixed`. The range of one that is left free means nothing.
 * The model must have a likelihood. */
phylonn_status fixed_parse(phylonn_context *ctx, const phylonn_model *model, const char *text,
                           double age, prior_axis *fixed);

/* Reads a value for every parameter, and leaves it in the user's unit of time. A parameter that the
 * text leaves out must be fixed in `otherwise`, which may be NULL. */
phylonn_status point_parse(phylonn_context *ctx, const phylonn_model *model, const char *text,
                           const prior_axis *otherwise, double *parameters);

/* Applies a class's `derive` to each of `count` draws. It is always inlined, so that the compiler
 * can vectorise the loop. */
static inline __attribute__((always_inline)) void derive_each(void (*derive)(double *),
                                                              int parameters, int quantities,
                                                              float *const *values, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        double draw[MAX_QUANTITIES];
        for (int j = 0; j < parameters; j++) draw[j] = values[j][i];
        derive(draw);
        for (int j = parameters; j < quantities; j++) values[j][i] = (float)draw[j];
    }
}

/* Returns a value that rises from 0 to 1 as `value` passes `edge`, within half a percent of it. */
static inline float soft_step(float value, float edge)
{
    float ramp = 0.5F + 100 * (value - edge) / edge;
    return MAX(0.0F, MIN(ramp, 1.0F));
}

#endif
