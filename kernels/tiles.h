/* Phyloformer's steps for inference, in place, on tiles of tokens. A tile holds TILE_TOKENS numbers
 * for each channel, and then as many for each head's query. So a token is a lane of a vector, and
 * only a sum over a whole tile crosses lanes. Every array of tiles is aligned to a cache line. */
#ifndef PHYLONN_KERNELS_TILES_H
#define PHYLONN_KERNELS_TILES_H

#include "normalisation.h"

enum { TILE_TOKENS = 32, TILE_MAX_WIDTH = 256, TILE_MAX_HEADS = 32 };
enum { TILE_WIDENING = 4, TILE_PANEL = 8 }; /* the width is a multiple of the second */

/* A series of `count` tiles, which lie `step` floats apart. */
typedef struct tile_run {
    float *first;
    int64_t count, step;
    int64_t width, heads;
} tile_run;

/* The parameters of a layer. Its weight is inputs x outputs, or one row for a layer norm. */
typedef struct tile_layer {
    const float *weight, *bias;
} tile_layer;

/* The operands of attention whose queries and keys are one positive number for each head. Each lane
 * of the run is a group, unless there are `counts`. */
typedef struct tile_attention {
    tile_layer norm, value, out;
    tile_layer scores; /* the queries, and then the keys */
    /* How often each token occurs, if the whole run is one group. Otherwise it is NULL. */
    const float *counts;
    float *messages; /* heads x width x TILE_TOKENS: what a token gains for each unit of query */
} tile_attention;

/* Returns the size of the scratch array that gather() needs. */
KERNEL_INLINE int64_t tile_scratch_floats(int64_t width, int64_t heads)
{
    return 2 * heads * (width + 2) * TILE_TOKENS;
}

/* The parameters of a feed-forward block. The weights of `up` and `down` are cut into panels, each
 * of inputs x TILE_PANEL. */
typedef struct tile_transition {
    tile_layer norm, up, down;
    /* Whether `down` has one output, and no panels or bias. Its result then replaces the first
     * query. */
    bool is_readout;
} tile_transition;

/* Returns the index of one element in a weight that is cut into panels. */
KERNEL_INLINE int64_t tile_panel_place(int64_t inputs, int64_t input, int64_t output)
{
    return (output / TILE_PANEL * inputs + input) * TILE_PANEL + output % TILE_PANEL;
}

typedef struct tile_kernels {
    /* Writes the tiles' queries and the groups' messages. */
    void (*gather)(const tile_attention *a, const tile_run *run, float *scratch);
    /* Adds the attention's result to each token, from what gather() wrote. */
    void (*spread)(const tile_attention *a, const tile_run *run);
    /* Adds down(GELU(up(norm(x)))) to each token x. */
    void (*transform)(const tile_transition *f, const tile_run *run);
} tile_kernels;

#endif
