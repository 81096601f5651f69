/* A surface is a clade's log-likelihood over a model's search space, with some quantities held at
 * given values. This file evaluates it and climbs it. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_SURFACE_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_SURFACE_H

#include "diversification/models/likelihood.h"
#include "math/optimizer.h"

/* A search needs no exact value for a point whose log-likelihood is this far below the best. */
#define FLOOR_DEPTH 20

/* A point of a surface. */
typedef struct fit_point {
    double x[MAX_PARAMETERS];      /* Its coordinates in the search space. */
    double values[MAX_QUANTITIES]; /* Its parameters, and then the derived values. */
    double loglik;
    double excess;     /* How far the held values are from the possible ones that replace them. */
    double merit;      /* The log-likelihood less a penalty for the excess. A climb raises this. */
    bool was_declined; /* The likelihood was too costly here, or too inaccurate. */
} fit_point;

/* The points that have the least and the greatest value of each quantity, among those visited whose
 * log-likelihood is at least `level`. */
typedef struct extent {
    double level;
    bool is_empty;
    fit_point (*ends)[2]; /* A pair for each quantity. */
} extent;

/* A surface, with the state of the search on it. */
typedef struct surface {
    phylonn_context *ctx;
    const phylonn_model *model;
    likelihood *data;
    search_frame frame;
    /* An axis for each parameter, which is free unless the axis is fixed. */
    const prior_axis *fixed;
    int profiled; /* One more quantity to hold, at `target`; or -1. */
    double target;
    int pivot; /* A coordinate that climbs leave alone, such as the one that holds it; or -1. */
    double work_limit;
    phylonn_status status; /* Once this is a failure, nothing more is computed. */
    bool has_values;       /* Some likelihood has been computed. */
    int64_t declined;      /* The number of likelihoods that were too costly or too inaccurate. */
    fit_point best;        /* The best possible point so far, whatever was being profiled. */
    double best_work;      /* The most work that a likelihood near the best has taken. */
    double most_work; /* The most work that one likelihood may take, wherever the search goes. */
    bool checks_all;  /* Likelihoods skip their own checks until surface_check() sets this. */
    extent *extents;  /* Two extents that every evaluation updates, or NULL. */
} surface;

/* Returns whether a parameter can move. It cannot if it is fixed, is infinite in this frame, or is
 * the search space's `twin`. */
bool surface_frees(const surface *s, int index);

/* Holds quantity `index` at `target` from now on, or none if `index` is -1. Returns false if no
 * free coordinate changes that quantity around the point `near`. */
bool surface_profile(surface *s, int index, const fit_point *near);

/* Returns the point of the search's box that is nearest to these parameters. It is not
 * evaluated. */
fit_point surface_locate(const surface *s, const double *parameters);

/* Computes the rest of a point from its `x`. A log-likelihood below `floor` may come out too
 * low. */
void surface_evaluate(surface *s, fit_point *point, double floor);

/* Evaluates a point again, with every check. Returns false if that changed its likelihood. */
bool surface_check(surface *s, fit_point *point);

enum { MAX_PEAKS = 2 * MAX_STARTS };

/* The local maxima that have been found. */
typedef struct peak_list {
    int count;
    fit_point peaks[MAX_PEAKS];
} peak_list;

/* The settings of one climb. */
typedef struct climb {
    optimizer method;
    double stride, precision; /* The first and the last step, as multiples of each axis's `step`. */
    int most_evaluations;
    /* If this is not NULL, the climb ends early when it nears one of these peaks or lags far
     * behind. */
    const peak_list *known;
} climb;

/* Moves an evaluated point uphill. */
void surface_climb(surface *s, climb how, fit_point *point);

/* Widens an extent to include a point, if the point is possible and high enough. */
void extent_add(extent *seen, int quantities, const fit_point *point);

#endif
