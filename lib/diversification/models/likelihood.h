/* A clade as a likelihood sees it, and the parts that likelihoods share. The process starts at age
 * 1, and a log-likelihood is that of the tree in this unit of time. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_LIKELIHOOD_H
#define PHYLONN_DIVERSIFICATION_MODELS_LIKELIHOOD_H

#include "diversification/models/model.h"

#include <math.h>

/* What a likelihood is conditioned on: nothing, the survival of the founders, or the number of
 * species. The founders are the lineages at the start: two at the crown, or one at the stem. */
typedef enum conditioning { GIVEN_NOTHING, GIVEN_SURVIVAL, GIVEN_SIZE } conditioning;

/* The conventions under which a likelihood is computed. */
typedef struct likelihood_form {
    conditioning condition;
    bool from_stem; /* The process starts at the stem, and not at the crown. */
    bool of_tree;   /* The density is that of the tree, and not of its branching times. */
} likelihood_form;

/* The words for each field of a form, by its value. */
extern const char *const condition_names[], *const start_names[], *const density_names[];

/* Reads a form from the options `condition`, `start` and `density`, each of which may be NULL. */
phylonn_status likelihood_form_choose(phylonn_context *ctx, const char *condition,
                                      const char *start, const char *density,
                                      likelihood_form *form);

/* Work is counted in nominal seconds of one core, so that limits give the same result anywhere. */
#define NANOSECOND 1e-9

/* An age that stands for `weight` splits in a sum. */
typedef struct weighted_age {
    double age, weight;
} weighted_age;

/* The argument of a model's `log_likelihood`. It is empty when it is all 0, and likelihood_load()
 * can fill it any number of times. It points to the model and the clade's tree, and owns
 * neither. */
struct likelihood {
    /* These fields describe the clade. */
    const phylonn_model *model;
    clade_data clade;
    int32_t *states; /* Each node's state, if the model needs DATA_STATES. */
    double *ages;    /* The age 1, and then those of the `splits`, oldest first. */
    int64_t splits, founders, tips, missing; /* `missing` counts the species that have no tip. */
    conditioning condition;
    recent_setting recent; /* Only observed_log_likelihood() heeds this. */
    double unit;           /* The length in the tree that age 1 stands for; 0 if none is loaded. */
    double offset;         /* Adding this gives the density asked for, in the tree's own unit. */
    double log_subsets;    /* The log of the number of ways to choose the missing species. */
    weighted_age *condensed; /* A few ages that stand for the splits of a large, complete tree. */
    int64_t condensed_count; /* Their number, which is 0 for any other tree. */
    /* With these fields the caller says how well it needs the next value. */
    double tolerance;  /* The error that is allowed in the log-likelihood. */
    double floor;      /* A value below this need not be exact, and may come out too low. */
    bool skips_checks; /* A plausible value need not be checked, and so may come out too low. */
    double most_work;  /* A value that would take more work fails with PHYLONN_ERR_LIMIT. */
    /* In these fields the model reports its work. */
    double work;         /* The total since the clade was loaded. */
    double refused_work; /* The work that the last value refused would have taken. */
    /* These fields are scratch space. */
    double log_missing_factor; /* What the missing species added to the last value. */
    lazy_block distortions;    /* What recent_likelihood.c keeps of the clade. */
    double *log_survival, *log_single, *odds; /* Each has a number for each of `ages`. */
    lazy_block workspace; /* A struct of the model's own, which lasts between calls. */
};

/* Loads a clade for a model. Fails with PHYLONN_ERR_FORMAT if the model cannot take the clade, or
 * if the form starts at the stem and the tree has none. */
phylonn_status likelihood_load(phylonn_context *ctx, const phylonn_model *model,
                               const clade_data *clade, likelihood_form form, likelihood *data);
void likelihood_release(likelihood *data);

/* Fills `condensed` if the tree is large and complete. This is the last step of loading. */
phylonn_status likelihood_condense(phylonn_context *ctx, likelihood *data);

/* Returns the maximum-likelihood speciation rate of a complete tree without extinction, which is
 * always above 0. */
double likelihood_yule_rate(const likelihood *data);

/* Declines a value that would take this much work, by failing with PHYLONN_ERR_LIMIT. */
phylonn_status likelihood_too_costly(phylonn_context *ctx, likelihood *data, double work);

/* Declines a value that cannot be computed accurately, by failing with PHYLONN_ERR_NUMERIC. */
phylonn_status likelihood_unsure(phylonn_context *ctx);

/* Returns whether a status is one of those two, after which other parameters may still be tried. */
static inline bool is_declined(phylonn_status status)
{
    return status == PHYLONN_ERR_LIMIT || status == PHYLONN_ERR_NUMERIC;
}

enum { DURATION_SIZE = 40 };

/* Writes a time in words, such as "40 seconds" or "3 hours", and returns the buffer. */
const char *describe_duration(char buffer[DURATION_SIZE], double seconds);

/* Computes the log-likelihood of a model whose lineages are independent and alike. The model first
 * fills two arrays, for a lineage at each of `ages`. `log_survival` is the log of the chance that
 * it leaves living descendants. `log_single` is the log of the chance that it leaves just one,
 * given that it leaves any. `log_rest` is the sum of the log speciation rates at the splits.
 *
 * If `is_condensed`, only the first entry of each array is read, and `log_rest` must also hold the
 * weighted sum of both logs at the `condensed` ages. */
phylonn_status independent_likelihood(phylonn_context *ctx, likelihood *data, bool is_condensed,
                                      double log_rest, double *value);

/* Returns the log of the factor by which missing species change such a likelihood. With
 * u = 1 - e^log_single, it is the coefficient of z^missing in the product of (1 - u z)^-2 over the
 * founders and splits. */
double log_missing_coefficient(likelihood *data);

#endif
