/* Weighted draws from a posterior, as probits of the prior's cube, and their summary. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_DRAWS_H
#define PHYLONN_DIVERSIFICATION_METHODS_DRAWS_H

#include "diversification/methods/summaries.h"
#include "kernels.h"

/* Start from {0}, and release with mem_free(block). */
typedef struct draw_set {
    const phylonn_model *model;
    const prior_definition *prior;
    int64_t count;
    float *units[MAX_PARAMETERS]; /* probits until they are placed; unused for a fixed axis */
    float *values[MAX_QUANTITIES];
    float *weights, *keys;
    float *block;
    bool mixes_ages; /* of several trees, so that a rate may lie past the prior of any one */
} draw_set;

/* Empty it, with room for `capacity` draws. */
phylonn_status draws_begin(phylonn_context *ctx, const phylonn_model *model,
                           const prior_definition *prior, int64_t capacity, draw_set *draws);

/* From the probits, the units and the values. Whole numbers are left unrounded. */
void draws_place(const kernel_table *kernels, draw_set *draws);

/* All but `possible`. The weights must not all be 0. */
void draws_summarise(draw_set *draws, double level, posterior_summary *summary);

/* Prepares the set for draws_pick(), by summing its weights into `keys`. Returns their total. */
double draws_accumulate(const draw_set *draws);

/* Returns the place of pick `index`, from 0, in a sequence that chooses draws by their weights. Any
 * stretch of the sequence is spread over the whole posterior. */
int64_t draws_pick(const draw_set *draws, double total, int64_t index);

#endif
