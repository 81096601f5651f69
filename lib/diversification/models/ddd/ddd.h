/* What the files of the diversity-dependent model share. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_DDD_DDD_H
#define PHYLONN_DIVERSIFICATION_MODELS_DDD_DDD_H

#include "chain.h"
#include "diversification/models/model.h"

enum { LAMBDA, MU, CAPACITY, NET, TURNOVER, CAPACITY_EFFECT };
enum {
    SPECIATION_LINEAR,
    SPECIATION_CEILING,
    SPECIATION_POWER,
    EXTINCTION_LINEAR,
    EXTINCTION_POWER
};

enum { MOST_STATES = 2000000 };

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
    double balance;  /* the diversity at which births equal deaths */
    double ceiling;  /* and that at which they stop; it may be infinite */
    double strength; /* the slope or the exponent */
} dependence;

/* For lambda above mu, and a finite K. */
dependence dependence_of(int variant, const double *parameters);

/* Both rates are per lineage. */
static inline double birth_rate(const dependence *d, double living)
{
    if (d->variant == SPECIATION_POWER) return d->lambda * pow(living + 1, -d->strength);
    if (d->variant > SPECIATION_POWER) return d->lambda;
    return living < d->ceiling ? d->strength * (d->ceiling - living) : 0;
}

static inline double death_rate(const dependence *d, double living)
{
    if (d->variant == EXTINCTION_POWER) return d->mu * pow(living + 1, d->strength);
    return d->variant == EXTINCTION_LINEAR ? d->mu + d->strength * living : d->mu;
}

/* A diversity that a clade which starts at or below `from` passes with a chance of about
 * e^-rarity, because deaths outrun births. */
double ddd_diversity_bound(const dependence *d, double from, double rarity);

/* The weights of hidden species (Etienne et al. 2012), through the first `splits` of the tree's
 * splits and on to the present. While it has founders + i lineages, windows[i] states are kept. */
typedef struct hidden_pass {
    const dependence *rates;
    int64_t splits;
    /* Afterwards. */
    double log_first;    /* the log weight of no hidden species */
    const double *ratio; /* of each weight to the one before */
    int64_t count;       /* of the states that have weight */
} hidden_pass;

/* What hidden_run() would take if it kept `states` between these ages. */
double hidden_work(const dependence *d, int64_t lineages, double states, double duration);

/* It fails once the account passes `work_limit`. */
phylonn_status hidden_run(phylonn_context *ctx, likelihood *data, double work_limit,
                          hidden_pass *pass);

/* Try to move a prepared step on by `span`, however stiff. It fails to move if the weights change
 * too much for that. */
phylonn_status stiff_advance(phylonn_context *ctx, likelihood *data, const chain_step *step,
                             double span, double *log_first, bool *has_moved);
double stiff_work(double states);

/* The log of the chance that every founder leaves living descendants. */
phylonn_status ddd_log_survival(phylonn_context *ctx, likelihood *data, const dependence *d,
                                double work_limit, double *value);

phylonn_status ddd_log_likelihood(phylonn_context *ctx, likelihood *data, const double *parameters,
                                  double *value);

extern const search_space ddd_search;

#endif
