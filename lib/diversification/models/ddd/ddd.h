/* What the files of the diversity-dependent model share. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_DDD_DDD_H
#define PHYLONN_DIVERSIFICATION_MODELS_DDD_DDD_H

#include "chain.h"
#include "diversification/models/likelihood.h"

/* The places of the parameters and the derived values, and then the model's variants. */
enum { LAMBDA, MU, CAPACITY, NET, TURNOVER, CAPACITY_EFFECT };
enum {
    SPECIATION_LINEAR,
    SPECIATION_CEILING,
    SPECIATION_POWER,
    EXTINCTION_LINEAR,
    EXTINCTION_POWER
};

/* A state is a number of hidden species: those alive at some age that have no tip in the tree. */
enum { MOST_STATES = 2000000 };

/* Returns whether a rate is a power of the number of species in this variant. */
static inline bool is_power(int variant)
{
    return variant == SPECIATION_POWER || variant == EXTINCTION_POWER;
}

/* What the likelihood keeps between calls. */
typedef struct ddd_workspace {
    double *births, *deaths; /* The rates per lineage, by the number of living species. */
    double *vectors, *orders;
    int64_t *windows; /* The number of states that each interval between splits follows. */
    chain_state *states;
} ddd_workspace;

/* Returns the workspace that ddd_log_likelihood() has opened. */
static inline ddd_workspace *workspace_of(const likelihood *data)
{
    return data->workspace.contents;
}

/* How the rates depend on the number of living species, at some parameters. */
typedef struct dependence {
    int variant;
    double lambda, mu;
    double balance;  /* The diversity at which births equal deaths. */
    double ceiling;  /* The diversity at which births stop, which may be infinite. */
    double strength; /* The slope or the exponent. */
} dependence;

/* Returns the dependence at these parameters. Lambda must be above mu, and K must be finite. */
dependence dependence_of(int variant, const double *parameters);

/* Returns the speciation rate per lineage when `living` species are alive. */
static inline double birth_rate(const dependence *d, double living)
{
    if (d->variant == SPECIATION_POWER) return d->lambda * pow(living + 1, -d->strength);
    if (d->variant > SPECIATION_POWER) return d->lambda;
    return living < d->ceiling ? d->strength * (d->ceiling - living) : 0;
}

/* Returns the extinction rate per lineage when `living` species are alive. */
static inline double death_rate(const dependence *d, double living)
{
    if (d->variant == EXTINCTION_POWER) return d->mu * pow(living + 1, d->strength);
    return d->variant == EXTINCTION_LINEAR ? d->mu + d->strength * living : d->mu;
}

/* Returns a diversity that the clade is unlikely to pass, because deaths outrun births there. If
 * the clade starts at or below `from`, the chance is about e^-rarity. */
double ddd_diversity_bound(const dependence *d, double from, double rarity);

/* One pass of the equations of Etienne et al. (2012), which give a weight to each number of hidden
 * species. It runs through the first `splits` of the tree, and on to the present. While the tree
 * has founders + i lineages, it follows the workspace's windows[i] states. */
typedef struct hidden_pass {
    const dependence *rates;
    int64_t splits;
    /* hidden_run() sets the remaining fields. */
    double log_first;    /* The log of the weight of having no hidden species. */
    const double *ratio; /* The ratio of each weight to the one before. */
    int64_t count;       /* The number of states that have a weight. */
} hidden_pass;

/* Returns the work that hidden_run() takes to follow this many `states` for this long. */
double hidden_work(const dependence *d, int64_t lineages, double states, double duration);

/* Runs a pass. Fails with PHYLONN_ERR_LIMIT once `data->work` passes `work_limit`. */
phylonn_status hidden_run(phylonn_context *ctx, likelihood *data, double work_limit,
                          hidden_pass *pass);

/* Tries to advance a prepared step by `span`, with a method that suits stiff equations.
 * `*has_moved` is false if the weights change too much for it. */
phylonn_status stiff_advance(phylonn_context *ctx, likelihood *data, const chain_step *step,
                             double span, double *log_first, bool *has_moved);

/* Returns the work of one call of stiff_advance(). */
double stiff_work(double states);

/* Computes the log of the chance that every founder leaves living descendants. */
phylonn_status ddd_log_survival(phylonn_context *ctx, likelihood *data, const dependence *d,
                                double work_limit, double *value);

/* The class's `log_likelihood` and `search`. */
phylonn_status ddd_log_likelihood(phylonn_context *ctx, likelihood *data, const double *parameters,
                                  double *value);

extern const search_space ddd_search;

#endif
