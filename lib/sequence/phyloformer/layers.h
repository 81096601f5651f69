/* Phyloformer (Nesterenko et al. 2025), whose state has a row for each pair of sequences at each
 * site. Each layer works on any whole groups of rows, so that inference can take a few at a time.
 */
#ifndef PHYLONN_SEQUENCE_PHYLOFORMER_LAYERS_H
#define PHYLONN_SEQUENCE_PHYLOFORMER_LAYERS_H

#include "nn/linear.h"
#include "sequence/network/pairs.h"

enum { PHYLOFORMER_MAX_DEPTH = 48, PHYLOFORMER_WIDENING = 4 };

typedef enum attention_axis { ALONG_SITES, ALONG_PAIRS, AXES } attention_axis;

typedef struct pooled_attention {
    linear_layer norm, value, out;
    linear_layer query_key; /* one number for each head's query, and then for each key */
} pooled_attention;

typedef struct phyloformer_block {
    pooled_attention along[AXES];
    linear_layer norm, up, down;
} phyloformer_block;

typedef struct phyloformer_layout {
    int64_t width, heads, depth;
    pair_loss loss;
    linear_layer input, output;
    phyloformer_block blocks[PHYLOFORMER_MAX_DEPTH];
} phyloformer_layout;

/* The three sizes are filled already. */
phylonn_status phyloformer_declare(phylonn_context *ctx, parameter_set *set, alphabet letters,
                                   phyloformer_layout *layout);

/* The sites of `count` pairs from `first`, pair after pair. */
tensor *phyloformer_embed(tape *t, const phyloformer_layout *layout,
                          const phylonn_alignment *alignment, int64_t first, int64_t count);

/* Within each of `groups` runs of rows. */
tensor *phyloformer_attend(tape *t, const phyloformer_layout *layout, int64_t block,
                           attention_axis axis, tensor *x, int64_t groups);

tensor *phyloformer_feed(tape *t, const phyloformer_layout *layout, int64_t block, tensor *x);

/* A distance for each of `pairs` runs of rows. */
tensor *phyloformer_read(tape *t, const phyloformer_layout *layout, tensor *x, int64_t pairs);

/* The multiply-adds of a forward pass. */
double phyloformer_work(const phyloformer_layout *layout, int64_t sequences, int64_t sites);

#endif
