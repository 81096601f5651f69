/* The figures of an evaluation. */
#ifndef PHYLONN_FIGURE_ERRORS_H
#define PHYLONN_FIGURE_ERRORS_H

#include "diversification/models/model.h"
#include "figure/drawing.h"

enum { MOST_ERROR_POINTS = 1500, COVERAGE_CLASSES = 24 };

typedef struct error_point {
    double truth, estimate, tips;
} error_point;

/* One parameter's. Start from {0}, and release with mem_free(points). */
typedef struct error_sample {
    error_point *points; /* an even sample of those seen */
    int64_t seen;
    /* By tips, in powers of 2. */
    int64_t with_interval[COVERAGE_CLASSES], covered[COVERAGE_CLASSES];
} error_sample;

/* `lower` is NaN without an interval. */
phylonn_status error_sample_add(phylonn_context *ctx, error_sample *sample, error_point point,
                                double lower, double upper);

/* From a sample for each parameter. Nothing is drawn if all are empty. */
phylonn_status draw_error_figures(drawing *d, const phylonn_model *model,
                                  const error_sample *samples, double level);

#endif
