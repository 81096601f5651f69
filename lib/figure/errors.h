/* The figures of an evaluation. */
#ifndef PHYLONN_FIGURE_ERRORS_H
#define PHYLONN_FIGURE_ERRORS_H

#include "diversification/models/model.h"
#include "figure/drawing.h"

enum { MOST_ERROR_POINTS = 1500, COVERAGE_CLASSES = 24 };

typedef struct error_point {
    double truth, estimate, tips;
} error_point;

/* The errors in one parameter. It starts as all zeros, and the owner frees `points`. */
typedef struct error_sample {
    error_point *points; /* an even sample of those seen */
    int64_t seen;
    /* The numbers of trees in each class of size. Class i has from 2^i up to 2^(i + 1) tips. */
    int64_t with_interval[COVERAGE_CLASSES], covered[COVERAGE_CLASSES];
} error_sample;

/* Adds one tree's estimate and its interval. `lower` is NaN if there is no interval. */
phylonn_status error_sample_add(phylonn_context *ctx, error_sample *sample, error_point point,
                                double lower, double upper);

/* Draws the errors and the coverage, from a sample for each parameter. It draws nothing if all the
 * samples are empty. `unit` names the unit of time, or is NULL. */
phylonn_status draw_error_figures(drawing *d, const phylonn_model *model,
                                  const error_sample *samples, double level, const char *unit);

#endif
