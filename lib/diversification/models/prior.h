/* A prior is a map from the unit cube to parameters, with a rule for which simulated trees are
 * accepted. Its rates are per crown age, so that it holds in any unit of time. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_PRIOR_H
#define PHYLONN_DIVERSIFICATION_MODELS_PRIOR_H

#include "diversification/models/recent.h"

/* The most parameters of a model, and the most of its parameters and derived values together. They
 * are limited because methods keep a point's values on the stack. */
enum { MAX_PARAMETERS = 32, MAX_QUANTITIES = 40 };

/* The priors that a model can have, and their names, which end with NULL. */
enum { PRIOR_WIDE, PRIOR_PAPER, PRIOR_COUNT };

extern const char *const prior_names[PRIOR_COUNT + 1];

typedef enum axis_scale {
    SCALE_LINEAR,
    SCALE_LOG,
    SCALE_INTEGER,
    /* The last two have no bounds, and no network is trained on them. */
    SCALE_NORMAL,        /* A normal of mean 0, whose standard deviation is `high` and -`low`. */
    SCALE_NORMAL_OR_ZERO /* The same with chance 1/2, and otherwise exactly 0. */
} axis_scale;

/* The prior of one parameter. It is uniform on its scale from `low` to `high`, and is fixed if they
 * are equal. */
typedef struct prior_axis {
    axis_scale scale;
    double low, high;
    bool relative; /* The bounds are multiples of parameter `base`, which comes earlier. */
    int base;
    double cap; /* If this is not 0, it is an absolute upper bound besides `high`. */
    /* If `spread` is not 0, the axis was measured from training trees. It is then their standard
     * deviation, over that of a uniform. Their values ran from `least` to `most`. The margins out
     * to `low` and `high` stand for the values that lay exactly at either end. */
    double spread, least, most;
} prior_axis;

/* Which lineages are tips: the living ones, or the extinct ones too. Under protracted speciation,
 * the tips may be all living lineages, or one for each species. */
typedef enum tree_kind { TREE_EXTANT, TREE_COMPLETE, TREE_LINEAGE, TREE_SPECIES } tree_kind;

extern const char *const tree_kind_names[];

typedef struct prior_definition {
    prior_axis axes[MAX_PARAMETERS];
    /* If this is set, the prior holds only points at which parameter `lesser` is at most
     * `greater`. */
    bool is_ordered;
    int lesser, greater;
    tree_kind tree;
    int64_t min_tips, max_species; /* A tree outside these bounds is rejected. 0 is no bound. */
    /* Half of the trees are complete. The others hold a share of the species that is uniform from
     * this to 1. */
    double min_sampling;
    /* If this is not 0, a simulator that follows each lineage rejects a clade in which one side of
     * the crown passes this many, or is sure to. */
    int64_t max_lineages;
    recent_setting recent; /* Under RECENT_AUTO, each tree is distorted as recent.h describes. */
} prior_definition;

/* The bounds on size and sampling of the prior `wide`. Models can be compared only if they share
 * them. */
#define WIDE_BOUNDS .min_tips = 5, .max_species = 10000, .min_sampling = 0.1

/* Returns whether the axis has a single value. */
static inline bool axis_is_fixed(const prior_axis *axis)
{
    return axis->low == axis->high;
}

/* Returns whether the axis was measured from trees, and not stated. */
static inline bool axis_is_measured(const prior_axis *axis)
{
    return axis->spread > 0;
}

/* Returns the least value that the axis stands for, without any margin. */
static inline double axis_least(const prior_axis *axis)
{
    return axis_is_measured(axis) ? axis->least : axis->low;
}

/* Returns the greatest such value. */
static inline double axis_most(const prior_axis *axis)
{
    return axis_is_measured(axis) ? axis->most : axis->high;
}

/* Computes the ends of an axis, given the value of its base parameter. */
static inline void axis_bounds(const prior_axis *axis, double base, double *low, double *high)
{
    double multiple = axis->relative ? base : 1;
    *low = axis->low * multiple;
    *high = axis->cap > 0 ? MIN(axis->cap, axis->high * multiple) : axis->high * multiple;
}

/* Computes the parameters at `unit`, a point of the cube. Returns false if the prior excludes
 * them. */
bool prior_place(const prior_definition *prior, int count, const double *unit, double *parameters);

/* Returns how many of the first `count` parameters are not fixed. */
int prior_dimensions(const prior_definition *prior, int count);

/* Finds the point of the cube that has these probits, one for each parameter that is not fixed. A
 * probit is the standard normal quantile of a coordinate. */
void prior_locate(const prior_definition *prior, int count, const double *probits, double *unit);

/* Fails unless one of the first `count` parameters is left to estimate. */
phylonn_status prior_require_free_axis(phylonn_context *ctx, const prior_definition *prior,
                                       int count);

#endif
