/* A prior: a map from the unit cube to parameters, and a rule for which trees are kept.
 * Rates are per crown age, so that it holds in any time unit. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_PRIOR_H
#define PHYLONN_DIVERSIFICATION_MODELS_PRIOR_H

#include "core/context.h"

/* A model's list of parameters has its own length. Methods keep a point's values on the stack, so
 * that length is limited, as is the number of parameters and derived values together. */
enum { MAX_PARAMETERS = 32, MAX_QUANTITIES = 40 };
enum { PRIOR_WIDE, PRIOR_PAPER, PRIOR_COUNT };

extern const char *const prior_names[PRIOR_COUNT + 1];

typedef enum axis_scale { SCALE_LINEAR, SCALE_LOG, SCALE_INTEGER } axis_scale;

/* Parameter i is uniform on this scale from `low` to `high`, and fixed if they are equal. */
typedef struct prior_axis {
    axis_scale scale;
    double low, high;
    bool relative; /* the bounds are multiples of parameter `base`, an earlier one */
    int base;
    double cap; /* if not 0, an absolute bound besides `high` */
    /* If not 0, the axis was measured from trees: their standard deviation, over a uniform's. They
     * lay from `least` to `most`, and the margins beyond stand for those at exactly either end. */
    double spread, least, most;
} prior_axis;

typedef enum tree_kind { TREE_EXTANT, TREE_COMPLETE, TREE_LINEAGE, TREE_SPECIES } tree_kind;

extern const char *const tree_kind_names[];

typedef struct prior_definition {
    prior_axis axes[MAX_PARAMETERS];
    /* Optional. Only where parameter `lesser` is at most parameter `greater`. */
    bool is_ordered;
    int lesser, greater;
    tree_kind tree;
    int64_t min_tips, max_species;
    /* Half of the trees hold a share of the species, uniform from this to 1. 1: all are complete.
     */
    double min_sampling;
} prior_definition;

static inline bool axis_is_fixed(const prior_axis *axis)
{
    return axis->low == axis->high;
}

static inline bool axis_is_measured(const prior_axis *axis)
{
    return axis->spread > 0;
}

static inline double axis_least(const prior_axis *axis)
{
    return axis_is_measured(axis) ? axis->least : axis->low;
}

static inline double axis_most(const prior_axis *axis)
{
    return axis_is_measured(axis) ? axis->most : axis->high;
}

/* The ends of the axis, given the value of its base parameter. */
static inline void axis_bounds(const prior_axis *axis, double base, double *low, double *high)
{
    double multiple = axis->relative ? base : 1;
    *low = axis->low * multiple;
    *high = axis->cap > 0 ? MIN(axis->cap, axis->high * multiple) : axis->high * multiple;
}

/* The parameters at `unit`, a point of the cube. False if the prior excludes them. */
bool prior_place(const prior_definition *prior, int count, const double *unit, double *parameters);

/* Fails unless one of the first `count` parameters is left to estimate. */
phylonn_status prior_require_free_axis(phylonn_context *ctx, const prior_definition *prior,
                                       int count);

/* Replace axes by fixed values, "lambda=1,mu=0.2", and by ranges, "K=10:500:log". Either text may
 * be NULL. Rates in them are for a crown age of `age`. `*fixed` counts the fixed values. */
phylonn_status prior_customise(phylonn_context *ctx, const phylonn_model *model, const char *at,
                               const char *ranges, double age, prior_definition *prior, int *fixed);

#endif
