/* Where to look for a model's maximum likelihood. Each parameter has a coordinate in a box. The
 * coordinates are chosen so that every point of the box is possible, the limits of the parameters
 * are its faces, and the usual ridges of the likelihood are straight. */
#ifndef PHYLONN_DIVERSIFICATION_MODELS_SEARCH_H
#define PHYLONN_DIVERSIFICATION_MODELS_SEARCH_H

#include "diversification/models/prior.h"

#include <math.h>
#include <string.h>

/* The most starts of a search, of which one may be a network's guess. */
enum { MAX_STARTS = 12 };

/* What the coordinates may depend on, besides the parameters. */
typedef struct search_frame {
    const phylonn_model *model;
    double species;
    bool is_limit; /* The parameter `infinite` is held at infinity. */
} search_frame;

/* What a coordinate measures. */
typedef enum coordinate_scale {
    AS_IT_IS,
    BY_LOG,
    BY_ASINH, /* This is like the logarithm for large values, but it reaches 0. */
    /* The gap from parameter 0, a speciation rate, down to this extinction rate. The two then move
     * together where they are large and close. */
    BY_GAP,
} coordinate_scale;

/* The scale and the range of one coordinate. */
typedef struct search_axis {
    coordinate_scale scale;
    double low, high;
    double step;                  /* The length of a first step, on a small tree. */
    double usual_low, usual_high; /* The narrower range of a global search. */
} search_axis;

/* Rates that suit the tree: the speciation rate without extinction, and a rough fit of bd. */
typedef struct search_hints {
    double yule, birth, death;
} search_hints;

/* The points from which to search, as parameters. */
typedef struct start_list {
    int count;
    double parameters[MAX_STARTS][MAX_PARAMETERS];
} start_list;

/* A model's coordinates and starts. The axes and `starts` are required. */
typedef struct search_space {
    search_axis axes[MAX_PARAMETERS];
    /* These two replace the axes' scales, as search_value() and search_coordinate() describe. */
    double (*value)(const search_frame *frame, int index, const double *parameters, double x);
    double (*coordinate)(const search_frame *frame, int index, const double *parameters);
    /* Adds the starts with ADD_START(). The first should be the one nearest to bd. */
    void (*starts)(const search_frame *frame, search_hints hints, start_list *list);
    /* Adds starts that may lie across a dip from the peak at `parameters`. */
    void (*neighbours)(const search_frame *frame, const double *parameters, start_list *list);
    int infinite; /* The parameter at whose infinity the model becomes bd, or 0 for none. */
    int twin;     /* The parameter that the likelihood takes to equal the first, or 0 for none. */
    int pivots[MAX_QUANTITIES]; /* For each derived value, the coordinate that best controls it. */
} search_space;

/* Appends a start, unless the list is full. `parameters` must have room for MAX_PARAMETERS. */
static inline void add_start(start_list *list, const double *parameters)
{
    if (list->count == MAX_STARTS) return;
    memcpy(list->parameters[list->count++], parameters, sizeof list->parameters[0]);
}

/* Does the same for parameters that are written out. */
#define ADD_START(list, ...) add_start(list, (const double[MAX_PARAMETERS]){__VA_ARGS__})

/* The axis of a speciation rate from 1e-6 to 1e6, and that of an extinction rate. */
#define SPECIATION_AXIS                                                                            \
    {                                                                                              \
        BY_LOG, -13.815510557964274, 13.815510557964274, 0.5, -2, 6                                \
    }
#define EXTINCTION_AXIS                                                                            \
    {                                                                                              \
        BY_GAP, 0, 25, 0.5, 0, 8                                                                   \
    }

/* Returns parameter `index`, from its coordinate `x` and the earlier parameters. */
static inline double search_value(const search_space *space, const search_frame *frame, int index,
                                  const double *parameters, double x)
{
    if (space->value) return space->value(frame, index, parameters, x);
    const coordinate_scale scale = space->axes[index].scale;
    if (scale == BY_GAP) return 2 * cosh(asinh(parameters[0]) - x / 2) * sinh(x / 2);
    if (scale == BY_ASINH) return sinh(x);
    return scale == BY_LOG ? exp(x) : x;
}

/* Returns the coordinate of parameter `index`, which is outside the box if it is impossible. */
static inline double search_coordinate(const search_space *space, const search_frame *frame,
                                       int index, const double *parameters)
{
    if (space->coordinate) return space->coordinate(frame, index, parameters);
    const coordinate_scale scale = space->axes[index].scale;
    const double value = parameters[index];
    if (scale == BY_GAP) return asinh(parameters[0]) - asinh(parameters[0] - value);
    if (scale == BY_ASINH) return asinh(value);
    return scale == BY_LOG ? log(value) : value;
}

#endif
