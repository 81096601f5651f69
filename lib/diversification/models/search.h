/* Where to look for a model's maximum likelihood. Each parameter has a coordinate in a box, chosen
 * so that every point is possible, the edges are faces, and the usual ridges are straight. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_SEARCH_H
#define PHYLONN_DIVERSIFICATION_MODELS_SEARCH_H

#include "diversification/models/prior.h"

#include <math.h>

enum { MAX_STARTS = 12 };

typedef struct search_frame {
    const phylonn_model *model;
    double species;
    bool is_limit; /* the parameter `infinite` is held at infinity */
} search_frame;

typedef struct search_axis {
    double low, high;
    double step;                  /* a first stride, on a small tree */
    double usual_low, usual_high; /* for a global search */
} search_axis;

/* Rates that suit the tree: without extinction, and under bd (for bd itself, a guess). */
typedef struct search_hints {
    double yule, birth, death;
} search_hints;

typedef struct start_list {
    int count;
    double parameters[MAX_STARTS][MAX_PARAMETERS];
} start_list;

typedef struct search_space {
    search_axis axes[MAX_PARAMETERS];
    /* Parameter `index` from its coordinate and the earlier parameters, and back. An impossible
     * value has a coordinate beyond the box. */
    double (*value)(const search_frame *frame, int index, const double *parameters, double x);
    double (*coordinate)(const search_frame *frame, int index, const double *parameters);
    /* The first start is the one nearest to bd. */
    void (*starts)(const search_frame *frame, search_hints hints, start_list *list);
    /* Optional: starts that may lie across a dip from a maximum. */
    void (*neighbours)(const search_frame *frame, const double *parameters, start_list *list);
    int infinite; /* the parameter at whose infinity the model is bd; 0 if none */
    int twin;     /* the one that the likelihood takes to equal the first; 0 if none */
    int pivots[MAX_QUANTITIES]; /* the coordinate that best sets each derived quantity */
} search_space;

#define ADD_START(list, ...)                                                                       \
    memcpy((list)->parameters[(list)->count++], (const double[MAX_PARAMETERS]){__VA_ARGS__},       \
           sizeof(list)->parameters[0])

/* The logarithm of a rate from 1e-6 to 1e6. */
#define SPECIATION_AXIS                                                                            \
    {                                                                                              \
        -13.815510557964274, 13.815510557964274, 0.5, -2, 6                                        \
    }

/* An extinction rate beside `birth`. It follows `birth` where the two are large and close. */
#define EXTINCTION_AXIS                                                                            \
    {                                                                                              \
        0, 25, 0.5, 0, 8                                                                           \
    }

static inline double extinction_at(double birth, double x)
{
    return 2 * cosh(asinh(birth) - x / 2) * sinh(x / 2);
}

static inline double extinction_coordinate(double birth, double death)
{
    return asinh(birth) - asinh(birth - death);
}

#endif
