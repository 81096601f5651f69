/* A tree's likelihood over a model's search space, with some quantities held, and NLopt on it. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_MLE_SURFACE_H
#define PHYLONN_DIVERSIFICATION_METHODS_MLE_SURFACE_H

#include "diversification/models/model.h"
#include "math/optimizer.h"

#define FLOOR_DEPTH 20 /* a search need not know how far a point is past this below its best */

typedef struct fit_point {
    double x[MAX_PARAMETERS];
    double values[MAX_QUANTITIES];
    double loglik;
    double excess; /* how far the held values are from possible ones, which then stand in */
    double merit;  /* the likelihood, less a penalty for that */
    bool was_declined;
} fit_point;

/* The points with the least and the greatest of each quantity, of those seen at `level` or above.
 */
typedef struct extent {
    double level;
    bool is_empty;
    fit_point (*ends)[2]; /* by quantity */
} extent;

typedef struct surface {
    phylonn_context *ctx;
    const phylonn_model *model;
    likelihood *data;
    search_frame frame;
    const prior_axis *fixed; /* by parameter; those with a range are free */
    int profiled;            /* a further quantity to hold at `target`, or -1 */
    double target;
    int pivot; /* the coordinate that gives way to it */
    double work_limit;
    phylonn_status status; /* once it is a failure, nothing more is computed */
    bool has_values;
    int64_t declined; /* values that were too costly or unsure */
    fit_point best;   /* of all that were possible, whatever was profiled */
    double best_work;
    double most_work; /* of a trial point, however the search has moved */
    bool checks_all;  /* otherwise values are trials, until surface_check() finds one wrong */
    extent *extents;  /* two to keep up, or NULL */
} surface;

/* False if the parameter is fixed, infinite in this frame, or a twin. */
bool surface_frees(const surface *s, int index);

/* Hold a quantity at `target`, or with -1 none. False if no free coordinate moves it. */
bool surface_profile(surface *s, int index, const fit_point *near);

/* The nearest point of the box. */
fit_point surface_locate(const surface *s, const double *parameters);

/* Fill in the rest from `x`. Below `floor`, the likelihood may come out too low. */
void surface_evaluate(surface *s, fit_point *point, double floor);

/* Evaluate a point again, with every check. False if that changed it. */
bool surface_check(surface *s, fit_point *point);

enum { MAX_PEAKS = 2 * MAX_STARTS };

typedef struct peak_list {
    int count;
    fit_point peaks[MAX_PEAKS];
} peak_list;

typedef struct climb {
    optimizer method;
    double stride, precision; /* the first and last steps, in those of the axes */
    int most_evaluations;
    const peak_list *known; /* if given, it ends early when it nears one, or lags far behind */
} climb;

/* Improve a point that has been evaluated. False if the evaluations ran out first. */
bool surface_climb(surface *s, climb how, fit_point *point);

void extent_add(extent *seen, int quantities, const fit_point *point);

#endif
