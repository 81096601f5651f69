/* Weighted draws from a posterior, as probits of the prior's cube, and their summary. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_DRAWS_H
#define PHYLONN_DIVERSIFICATION_METHODS_DRAWS_H

#include "diversification/models/model.h"
#include "kernels.h"

typedef struct interval {
    double lower, upper;
} interval;

/* Rates are per crown age. */
typedef struct posterior_summary {
    double possible; /* the share of a network's mixture that could have given this clade */
    double median[MAX_QUANTITIES];
    interval asked[MAX_QUANTITIES], usual[MAX_QUANTITIES]; /* at the level asked for, and at 95% */
    /* On each parameter's axis: */
    double top_share[MAX_PARAMETERS], foot_share[MAX_PARAMETERS]; /* in 5% at either end */
    double spread[MAX_PARAMETERS]; /* the standard deviation, over the prior's */
} posterior_summary;

/* Start from {0}, and release with mem_free(block). */
typedef struct draw_set {
    const model_definition *model;
    const prior_definition *prior;
    int64_t count;
    float *units[MAX_PARAMETERS]; /* probits until they are placed; unused for a fixed axis */
    float *values[MAX_QUANTITIES];
    float *weights, *keys;
    float *block;
    bool mixes_ages; /* of several trees, so that a rate may lie past the prior of any one */
} draw_set;

/* Empty it, with room for `capacity` draws. */
phylonn_status draws_begin(phylonn_context *ctx, const model_definition *model,
                           const prior_definition *prior, int64_t capacity, draw_set *draws);

/* From the probits, the units and the values. Whole numbers are left unrounded. */
void draws_place(const kernel_table *kernels, draw_set *draws);

/* All but `possible`. The weights must not all be 0. */
void draws_summarise(draw_set *draws, double level, posterior_summary *summary);

#endif
