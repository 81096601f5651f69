/* Weighted draws from a posterior, and their summary. Methods draw probits: a parameter's probit is
 * the standard normal quantile of its place in the prior's unit cube. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_DRAWS_H
#define PHYLONN_DIVERSIFICATION_METHODS_DRAWS_H

#include "diversification/methods/summaries.h"
#include "kernels.h"

/* A set of draws, stored as one array for each quantity. It is empty when it is all 0, and
 * mem_free(block) releases it. */
typedef struct draw_set {
    const phylonn_model *model;
    const prior_definition *prior;
    int64_t count;
    /* The probits of each free parameter, which draws_place() turns into places in the cube. */
    float *units[MAX_PARAMETERS];
    float *values[MAX_QUANTITIES]; /* The parameters, and then the derived values. */
    float *weights, *keys;         /* `keys` is scratch space with a number for each draw. */
    float *block;                  /* The memory that holds all those arrays. */
    /* The draws are of several trees, so a rate may lie outside any one's prior. */
    bool mixes_ages;
} draw_set;

/* Empties a set, and makes room in it for `capacity` draws. */
phylonn_status draws_begin(phylonn_context *ctx, const phylonn_model *model,
                           const prior_definition *prior, int64_t capacity, draw_set *draws);

/* Computes each draw's place in the cube and its values, from its probits. A parameter that is a
 * whole number is left unrounded. */
void draws_place(const kernel_table *kernels, draw_set *draws);

/* Fills every field of the summary except `possible`. The weights must not all be 0. */
void draws_summarise(draw_set *draws, double level, posterior_summary *summary);

/* Prepares the set for draws_pick(), by summing its weights into `keys`. Returns their total. */
double draws_accumulate(const draw_set *draws);

/* Returns the place of pick `index`, from 0, in a sequence that chooses draws by their weights. Any
 * stretch of the sequence is spread over the whole posterior. */
int64_t draws_pick(const draw_set *draws, double total, int64_t index);

#endif
