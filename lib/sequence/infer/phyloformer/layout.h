/* The parameters of Phyloformer (Nesterenko et al. 2025). A token is a pair of sequences at a site.
 */
#ifndef PHYLONN_SEQUENCE_INFER_PHYLOFORMER_LAYOUT_H
#define PHYLONN_SEQUENCE_INFER_PHYLOFORMER_LAYOUT_H

#include "nn/linear.h"
#include "sequence/infer/network/pairs.h"

enum { PHYLOFORMER_MAX_DEPTH = 64 };

typedef struct pooled_attention {
    linear_layer norm, value, out;
    linear_layer scores; /* a query for each head, and then a key */
} pooled_attention;

typedef struct phyloformer_block {
    pooled_attention rows;    /* over the sites of a pair */
    pooled_attention columns; /* over the pairs at a site */
    linear_layer norm, up, down;
} phyloformer_block;

typedef struct phyloformer_layout {
    int64_t width, heads, depth;
    pair_loss loss;
    linear_layer embedding, distance;
    phyloformer_block blocks[PHYLOFORMER_MAX_DEPTH];
} phyloformer_layout;

/* Returns the number of the embedding's rows: one for each state, one for an unknown residue, and
 * one for a gap. */
static inline int64_t embedding_rows(alphabet letters)
{
    return state_count(letters) + 2;
}

/* A symbol is a letter, counted from A, or the gap. */
enum { GAP_SYMBOL = 'Z' - 'A' + 1, SYMBOLS };

static inline int64_t symbol_of(char residue)
{
    return residue == '-' ? GAP_SYMBOL : residue - 'A';
}

/* Returns the share of the embedding's `row` in a symbol's vector. That vector is a mean of
 * rectified rows, since an ambiguous residue has no row of its own. */
static inline float embedding_share(alphabet letters, int64_t symbol, int64_t row)
{
    uint32_t unknown = 1U << state_count(letters);
    uint32_t rows =
        symbol == GAP_SYMBOL ? 2 * unknown : residue_states(letters, (char)('A' + symbol));
    if (rows == 0 || rows == unknown - 1) rows = unknown;
    return (float)(rows >> row & 1) / (float)__builtin_popcount(rows);
}

#endif
