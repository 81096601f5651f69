/* A tree as a likelihood sees it, and the parts that likelihoods share. The process starts at age
 * 1, and a log-likelihood is that of the tree in this unit of time. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_LIKELIHOOD_H
#define PHYLONN_DIVERSIFICATION_MODELS_LIKELIHOOD_H

#include "diversification/clade.h"
#include "diversification/models/workspace.h"

#include <math.h>

typedef enum conditioning { GIVEN_NOTHING, GIVEN_SURVIVAL, GIVEN_SIZE } conditioning;

typedef struct likelihood_form {
    conditioning condition;
    bool from_stem;
    bool of_tree; /* otherwise the density is that of the branching times */
} likelihood_form;

/* The words for each field of a form, by its value. */
extern const char *const condition_names[], *const start_names[], *const density_names[];

/* From the options `condition`, `start` and `density`, each of which may be NULL. */
phylonn_status likelihood_form_choose(phylonn_context *ctx, const char *condition,
                                      const char *start, const char *density,
                                      likelihood_form *form);

/* Work is counted in nominal seconds of one core, so that limits give the same result anywhere. */
#define NANOSECOND 1e-9
#define DEFAULT_BUDGET 600
#define MOST_BUDGET 1e6

typedef struct weighted_age {
    double age, weight;
} weighted_age;

/* Start from {0} and call likelihood_load(). It can be loaded again and again. */
typedef struct likelihood {
    /* The data. */
    const phylonn_model *model;
    clade_data clade;
    int32_t *states; /* By node, if the model needs DATA_STATES. */
    double *ages;    /* 1, and then the `splits`, oldest first */
    int64_t splits, founders, tips, missing;
    conditioning condition;
    double unit;             /* the length of tree that age 1 stands for; 0 if none is loaded */
    double offset;           /* add this to have the density asked for, in the tree's own unit */
    double log_subsets;      /* of the ways to leave out the missing species */
    weighted_age *condensed; /* they stand for the splits of a large, complete tree */
    int64_t condensed_count; /* otherwise 0 */
    /* The request. */

    double tolerance;  /* the error allowed */
    double floor;      /* a value below this need only be known to be below it */
    bool skips_checks; /* a likely value need not be checked; it can only come out too low */
    double most_work;  /* for one value; past it, PHYLONN_ERR_LIMIT */
    /* The account. */
    double work;         /* grows with each value */
    double refused_work; /* what the last value refused would have taken */
    /* Scratch. */
    double *log_survival, *log_single, *odds; /* for each of `ages` */
    model_workspace workspace;
} likelihood;

/* PHYLONN_ERR_FORMAT if the stem is asked for and the tree has none. */
phylonn_status likelihood_load(phylonn_context *ctx, const phylonn_model *model,
                               const clade_data *clade, likelihood_form form, likelihood *data);
void likelihood_release(likelihood *data);

/* The last step of loading. */
phylonn_status likelihood_condense(phylonn_context *ctx, likelihood *data);

/* The maximum-likelihood speciation rate of a complete tree without extinction, kept above 0. */
double likelihood_yule_rate(const likelihood *data);

/* The two ways to decline a value: PHYLONN_ERR_LIMIT and PHYLONN_ERR_NUMERIC. */
phylonn_status likelihood_too_costly(phylonn_context *ctx, likelihood *data, double work);
phylonn_status likelihood_unsure(phylonn_context *ctx);

static inline bool is_declined(phylonn_status status)
{
    return status == PHYLONN_ERR_LIMIT || status == PHYLONN_ERR_NUMERIC;
}

enum { DURATION_SIZE = 40 };

/* As "40 seconds" or "3 hours". */
const char *describe_duration(char buffer[DURATION_SIZE], double seconds);

/* Where lineages are independent. At each age, `log_survival` is that of a lineage's leaving living
 * descendants, and `log_single` that of their being just one, given that. `log_births` sums the
 * log of the speciation rate over the splits. */
phylonn_status independent_likelihood(phylonn_context *ctx, likelihood *data, double log_births,
                                      double *value);

/* The same, where `log_splits` already holds both logs at the `condensed` ages, and the births.
 * Only the founders' entries are read. */
phylonn_status condensed_likelihood(phylonn_context *ctx, likelihood *data, double log_splits,
                                    double *value);

/* The log of the coefficient of z^missing in the product, over the founders and splits, of
 * (1 - u z)^-2, where u = 1 - e^log_single. */
double log_missing_coefficient(likelihood *data);

#endif
